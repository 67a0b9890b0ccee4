// Where the reader had to guess, the guess stands above the report until the user takes the other reading or agrees.

import { settings, showView } from "./dom.js";
import { consequences, sharedControl } from "./form.js";
import { joinList, splitList } from "./lists.js";
import { goToField } from "./messages.js";
import { notify, withdraw } from "./notices.js";
import { change, current, onChange } from "./state.js";

let doubts = []; // from statreport/web/doubts.py

function choose({ option, value, adds }) {
  const merge = {};
  if (option === null) return showView("data");
  if (value === null) return goToField(sharedControl(option).closest(".field"));
  change((draft) => {
    draft.shared[option] = adds ? joinList([...splitList(draft.shared[option]), ...splitList(value)]) : value;
    consequences[option]?.(draft, merge);
  }, merge);
}

export function showDoubts(found = doubts) {
  for (const { key } of doubts) if (!found.some((doubt) => doubt.key === key)) withdraw(key);
  doubts = found;
  for (const { key, text, choices } of doubts) {
    const agree = { label: settings.agree, run: () => change((draft) => draft.settled.push(key)) };
    const buttons = [...choices.map((choice) => ({ label: choice.label, run: () => choose(choice) })), agree];
    if (current().settled.includes(key)) withdraw(key);
    else notify(key, text, buttons, { lasts: true });
  }
}

onChange((cause) => cause === "load" || showDoubts());
