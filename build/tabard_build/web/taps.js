// Where and when the finger last lifted. Python may be busy, so only the page can time it.
const PROMPT = 250; // ms within which Flutter reports a tap, if it was one
const MARKED = 180; // ms

// It does not fade, because Python's answer would wait for the frames of any animation.
const spot = document.getElementById("tap");
let unmark;

let lifted;
addEventListener("pointerup", (event) => (lifted = { event, heard: performance.now() }), true);

// The touch behind what Flutter is sending now, if there is one. It is marked on the screen.
export function take() {
  const { event, heard } = lifted ?? {};
  lifted = undefined;
  if (!event || performance.now() - heard > PROMPT) return undefined;
  mark(event.clientX, event.clientY);
  return [event.clientX, event.clientY, (Date.now() - performance.now() + event.timeStamp) / 1000];
}

function mark(x, y) {
  spot.style.transform = `translate(${x}px, ${y}px)`;
  spot.hidden = false;
  clearTimeout(unmark);
  unmark = setTimeout(() => (spot.hidden = true), MARKED);
}

export function setColors(light, dark) {
  spot.style.setProperty("--light", light);
  spot.style.setProperty("--dark", dark);
}

export function listen(report) {
  const firstTab = (event) => {
    if (event.key !== "Tab") return;
    removeEventListener("keydown", firstTab, true);
    report({ focusable_buttons: true });
    // No button can take the focus yet, so it would leave the page.
    if (!event.target.matches("input, textarea")) event.preventDefault();
  };
  report({ focusable_buttons: false });
  addEventListener("keydown", firstTab, true);
}
