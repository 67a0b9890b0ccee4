// The buttons and keys of Undo and Redo.

import { actions, find } from "./dom.js";
import { history, onChange, redo, undo } from "./state.js";

Object.assign(actions, { undo, redo });

// Not `disabled`, which would throw the keyboard's focus off the button.
onChange(() => {
  find("#undo").ariaDisabled = String(!history().past.length);
  find("#redo").ariaDisabled = String(!history().future.length);
});

// Also inside a field, whose own history would know nothing of the rest.
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y");
  if (!isShortcut || document.body.dataset.screen !== "work" || find("dialog[open]")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});
