// Builds the page from its <template>s. Whatever people typed goes in as text.
// Like everything that runs on a phone, this keeps to ES2017: WeChat's browser can be years old.

export const byId = (id) => document.getElementById(id);

// A copy of a template's element, with `parts` holding each of its descendants that has a data-part.
export function copy(id) {
  const element = byId(id).content.firstElementChild.cloneNode(true);
  element.parts = {};
  element.querySelectorAll("[data-part]").forEach((part) => (element.parts[part.dataset.part] = part));
  return element;
}

// The sentence that a <template data-words> holds under this name, with its {blanks} filled in.
export function say(name, values = {}) {
  const text = document.querySelector(`template[data-words="${name}"]`).content.textContent;
  return text.replace(/\{(\w+)\}/g, (_blank, key) => values[key]);
}

export function fill(element, children) {
  element.textContent = "";
  children.forEach((child) => element.appendChild(child));
}

// An element with nothing to say is hidden.
export function tell(element, text) {
  if (element.textContent !== (text || "")) element.textContent = text || "";
  element.hidden = !text;
}

// Scrolls as little as shows the element, but never takes a box from under the thumb after its first digit.
export function reveal(element) {
  if (element.isConnected && !document.querySelector("input:focus")) element.scrollIntoView({ block: "nearest" });
}

// A tap that is on its way as news moves the buttons would land on another. taps.js holds it off.
export const announceMove = (element) => element.dispatchEvent(new Event("moved"));

export function toggle(text, pressed, onPress) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: text });
  button.onclick = onPress;
  button.setAttribute("aria-pressed", pressed);
  return button;
}
