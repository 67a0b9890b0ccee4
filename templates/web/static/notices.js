// Lines above the report that stay until they are settled or closed.

import { element, find, findAll, settings } from "./dom.js";
import { onChange, undo } from "./state.js";

const list = find("#notices");

export const undoButton = { label: settings.undo, run: undo, untilChange: true };

const noticeOf = (key) => findAll(".notice", list).find((notice) => notice.dataset.key === key);

export const withdraw = (key) => noticeOf(key)?.remove();

/**
 * Replaces the notice with the same `key`. `buttons` are {label, run}; with `untilChange` one goes at the next change.
 * One that `lasts` is withdrawn by its maker. Any other can be closed, and goes with Undo or a pressed button.
 */
export function notify(key, text, buttons = [], { lasts = false } = {}) {
  const press = (run) => () => {
    if (!lasts) withdraw(key);
    run?.();
  };
  const made = [...buttons, ...(lasts ? [] : [{ label: settings.close }])].map(({ label, run, untilChange }) => {
    const button = element("button", { type: "button", textContent: label, onclick: press(run) });
    if (untilChange) queueMicrotask(() => button.classList.add("until-change")); // not at the one being made
    return button;
  });
  const notice = element("div", { className: lasts ? "notice lasting" : "notice" }, element("p", {}, text), ...made);
  notice.dataset.key = key;
  const old = noticeOf(key);
  if (!old) list.append(notice);
  else if (old.textContent !== notice.textContent || !lasts) old.replaceWith(notice);
}

onChange((cause) => {
  for (const button of findAll(".until-change", list)) button.remove();
  if (cause === "load") list.replaceChildren();
  if (cause === "history") for (const notice of findAll(".notice:not(.lasting)", list)) notice.remove();
});
