// An invisible copy of the game's controls, for screen readers. src/platform/browser.rs declares each export.

import { wake } from "./page.js";

const [canvas, list, offer] = ["legwork", "controls", "list-controls"].map((id) => document.getElementById(id));
// From AccessKit's roles to ARIA's. Anything else is plain text.
const roles = {
  Button: "button", CheckBox: "checkbox", ComboBox: "button", Image: "img", Link: "link", MultilineTextInput: "textbox",
  ProgressIndicator: "progressbar", RadioButton: "radio", Slider: "slider", SpinButton: "textbox", TextInput: "textbox",
};
let isWanted = false;
let described;
const used = [];

// The copy takes time on every frame, so it is made only for someone who asks for it or moves by Tab.
function want() {
  isWanted = offer.hidden = true;
  wake();
}
offer.addEventListener("click", () => (want(), canvas.focus()));
canvas.addEventListener("keydown", (event) => event.key === "Tab" && want());

export const wantsControls = () => isWanted;
export const takeUsed = () => JSON.stringify(used.splice(0));

export function say(counters, news) {
  for (const [id, text] of Object.entries({ counters, news })) {
    const element = document.getElementById(id);
    if (element.textContent !== text) element.textContent = text;
  }
}

export function describe(json) {
  if (described === json) return;
  described = json;
  const controls = JSON.parse(json);
  // Elements are kept from frame to frame, or a screen reader would lose its place.
  const elements = controls.map((control) => update(document.getElementById(`control-${control.id}`) ?? document.createElement("div"), control));
  for (const gone of [...list.children].filter((element) => !elements.includes(element))) gone.remove();
  elements.forEach((element, at) => list.children[at] === element || list.insertBefore(element, list.children[at] ?? null));
  set(canvas, "aria-activedescendant", elements[controls.findIndex((control) => control.has_focus)]?.id);
}

function update(element, { id, role: kind, name, value, number, is_on, is_disabled, place: [left, top, width, height] }) {
  const role = roles[kind];
  const text = role ? (value ?? "") : [name, value].filter(Boolean).join(" ");
  if (element.textContent !== text) element.textContent = text;
  Object.entries({
    id: `control-${id}`,
    role,
    style: `left:${left}px;top:${top}px;width:${width}px;height:${height}px`,
    "aria-label": role && [name, kind === "ComboBox" && value].filter(Boolean).join(": "),
    "aria-disabled": is_disabled || null,
    "aria-valuenow": role === "slider" || role === "progressbar" ? number : null,
    [role === "button" ? "aria-pressed" : "aria-checked"]: role && is_on,
  }).forEach(([attribute, wanted]) => set(element, attribute, wanted));
  element.onclick = role && (() => {
    used.push({ id, field: role === "textbox" ? [left + width / 2, top + height / 2] : null });
    wake();
  });
  return element;
}

function set(element, attribute, value) {
  if (value == null) element.removeAttribute(attribute);
  else if (element.getAttribute(attribute) !== String(value)) element.setAttribute(attribute, value);
}
