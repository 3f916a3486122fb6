// Where and when the finger last lifted. Python may be busy, so only the page can time it.
const PROMPT = 250; // ms within which Flutter reports a tap, if it was one

let lifted;
addEventListener("pointerup", (event) => (lifted = { event, heard: performance.now() }), true);

// The touch behind what Flutter is sending now, if there is one.
export function take() {
  const { event, heard } = lifted ?? {};
  lifted = undefined;
  if (!event || performance.now() - heard > PROMPT) return undefined;
  return [event.clientX, event.clientY, (Date.now() - performance.now() + event.timeStamp) / 1000];
}
