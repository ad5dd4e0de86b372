// What the game asks of the page. src/platform/browser.rs declares each export.

const canvas = document.getElementById("legwork");
const byHand = document.getElementById("by-hand");
const typing = document.getElementById("typing");
const isEmbedded = self !== top;

/** Makes the game draw a frame. */
export let wake = () => {};

for (const dialog of [byHand, typing]) {
  dialog.addEventListener("close", () => canvas.focus());
  // The game listens for these on the whole document.
  for (const type of ["copy", "cut", "paste"]) dialog.addEventListener(type, (event) => event.stopPropagation());
}

// The game's own keys must not also work the browser. Copy, paste and reload by Ctrl+R still do.
// Tab straight after Escape leaves the game, so that the keyboard is never trapped in it.
let lastKey;
addEventListener("keydown", (event) => {
  if (event.target !== canvas || event.key === "Shift") return;
  const isLeaving = event.key === "Tab" && lastKey === "Escape" && isEmbedded;
  lastKey = event.key;
  const ours = event.ctrlKey || event.metaKey ? /^[-+=0egikopsuyz]$/i : /^(F[1-5]|F10|Tab|Arrow.*|Home|End|[ /'])$/;
  if (isLeaving) event.stopPropagation();
  else if (ours.test(event.key)) event.preventDefault();
}, { capture: true });
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
// A browser follows a tap with a mouse click, which would land on whatever the tap has just opened.
canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
canvas.addEventListener("pointerup", () => canvas.focus({ preventScroll: true }));
canvas.classList.toggle("embedded", isEmbedded);
// The wheel and a finger scroll a course page past an embedded game, until the reader clicks or taps on it.
addEventListener("wheel", (event) => {
  if (isEmbedded && !document.hasFocus()) event.stopPropagation();
  else if (event.target === canvas) event.preventDefault();
}, { capture: true, passive: false });

// A phone may take the graphics away from a page in the background. The work is stored, so starting again loses none.
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => location.reload());
// A link is read at start-up, so following another one in the same tab starts again.
addEventListener("hashchange", () => location.reload());

export const isApple = () => /mac/i.test(navigator.userAgent);
export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;
// egui smooths its own edges.
export const graphics = () => canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });

// A message comes back as soon as the browser is free. A timer would wait 4 ms, and a second in a hidden tab.
const turns = { channel: new MessageChannel(), waiting: [] };
turns.channel.port1.onmessage = () => turns.waiting.shift()();
export const giveWay = () => new Promise((resume) => (turns.waiting.push(resume), turns.channel.port2.postMessage(null)));

export function resize(width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

// A page on plain http has no clipboard, and egui would throw on Ctrl+C in a text field.
navigator.clipboard ??= { writeText: () => Promise.reject(new Error("the page is not secure")) };

/** Shows `dialog`, and gives the value of the button that closes it. */
function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue), { once: true })).finally(wake);
}

/** Says whether `text` is on the clipboard. */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Safari copies only inside the handler of a click, which is over before the game has its next frame.
    const field = Object.assign(byHand.querySelector("textarea"), { value: text });
    const button = byHand.querySelector("[value=copied]");
    button.onclick = () => (field.select(), document.execCommand("copy"));
    const answer = ask(byHand);
    field.select();
    return (await answer) === "copied";
  }
}

/** The text that the user makes of `text`, or null if they cancel. */
export async function editText(name, text, isMultiline) {
  const [line, lines] = typing.querySelectorAll("input, textarea");
  [line.hidden, lines.hidden] = [isMultiline, !isMultiline];
  const field = Object.assign(isMultiline ? lines : line, { value: text });
  typing.querySelector("p").textContent = name || "Type here";
  const answer = ask(typing);
  field.focus();
  field.select();
  return (await answer) === "typed" ? field.value : null;
}

export function download(name, bytes) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([bytes])), download: name });
  link.click();
  // Some browsers read the blob only after they have asked the user.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

export function forgetLink() {
  history.replaceState(null, "", location.pathname);
}

export function listen(wakeGame, onDrop) {
  wake = wakeGame;
  addEventListener("paste", wake);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const file = event.dataTransfer.files[0] ?? new File([event.dataTransfer.getData("text/plain")], "the dropped text");
    onDrop(file.name, new Uint8Array(await file.arrayBuffer()));
    wake();
    canvas.focus();
  });
}
