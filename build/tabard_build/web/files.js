// Files and the clipboard.

// A browser allows these only just after a tap, and Safari may not count one that came by way of
// Python. It then gets a tap of its own.
async function afterTap(label, action) {
  try {
    return await action();
  } catch (error) {
    if (error.name !== "NotAllowedError") throw error;
  }
  const dialog = document.querySelector("dialog");
  const button = dialog.querySelector("button");
  button.textContent = label;
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => reject(new DOMException("No second tap", "AbortError"));
    dialog.onclick = ({ target }) => {
      if (target === button) resolve((async () => action())());
      dialog.close();
    };
  });
}

let chosen = [];

// Resolves to no files if the user cancels.
export async function choose(multiple) {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", hidden: true, multiple });
  document.body.append(input); // Safari forgets an input that is not in the page
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    afterTap("Choose a file", () => input.showPicker()).catch(resolve);
  });
  input.remove();
  chosen = [...input.files];
  return chosen.map(({ name, size }) => ({ name, size }));
}

export const readChosen = async (place) => new Uint8Array(await chosen[place].arrayBuffer());

export const canShare = (name, type) =>
  Boolean(navigator.canShare?.({ files: [new File([" "], name, { type })] }));

export function share(name, type, content) {
  const files = [new File([content], name, { type })];
  return afterTap("Share the file", () => navigator.share({ files }));
}

// In an app installed on iOS a download saves nothing, or opens a preview with no way back.
export const canDownload = () => !navigator.standalone;

export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const copy = (text) => afterTap("Copy", () => navigator.clipboard.writeText(text));
export const paste = () => afterTap("Paste", () => navigator.clipboard.readText());
