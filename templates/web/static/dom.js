// Small things that every module needs.

export const find = (selector, within = document) => within.querySelector(selector);
export const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

export const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A sentence of `settings`, with its {fields} filled. */
export const worded = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_field, name) => values[name]);

/** The page's limits and translated sentences. */
export const settings = JSON.parse(find("#settings").textContent);

/** What a click on an element with that `data-action` does. Each module adds its own. */
export const actions = {};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) actions[button.dataset.action](button);
  if (button || !event.target.closest(".menu")) closeMenu();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenu());
window.addEventListener("blur", closeMenu); // a click in the preview never reaches this document

function closeMenu() {
  const menu = find(".menu[open]");
  if (menu?.contains(document.activeElement)) find("summary", menu).focus();
  if (menu) menu.open = false;
}

actions["close-dialog"] = (button) => button.closest("dialog").close();

export function showView(view) {
  document.body.dataset.view = view;
  for (const button of findAll(".views button")) button.ariaPressed = String(button.value === view);
}

actions.view = (button) => showView(button.value);
