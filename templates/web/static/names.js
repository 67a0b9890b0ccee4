// Fields for the names of the factors or clusters that a piece of the report speaks of.

import { find, findAll } from "./dom.js";
import { known } from "./edits.js";
import { joinList, put, splitList } from "./lists.js";
import { change, current } from "./state.js";

const box = find("#editor-names");
let named = null; // {step, option, labels}

const optionsIn = (work) => work.steps.find((step) => step.id === named.step)?.options ?? {};
const namesIn = (work) => splitList(optionsIn(work)[named.option], { withGaps: true });

export function offerNames(key, numbers) {
  const chapter = key.split(".")[0];
  named = Object.hasOwn(known.namable, chapter) ? known.namable[chapter] : null;
  const fields = (named?.labels ?? []).flatMap((label, index) => {
    if (!numbers.includes(index + 1)) return [];
    const field = document.importNode(find("#editor-name").content, true);
    find("span", field).textContent = label;
    find("input", field).dataset.index = index;
    return [field];
  });
  box.replaceChildren(...fields);
}

export function showNames() {
  for (const input of findAll("input", box)) {
    const name = namesIn(current())[input.dataset.index] ?? "";
    if (input.value.trim() !== name) input.value = name;
  }
}

box.addEventListener("input", ({ target }) =>
  change((draft) => {
    const names = Array.from(Object.assign(namesIn(draft), { [target.dataset.index]: target.value.trim() }), (name) => name ?? "");
    put(optionsIn(draft), named.option, joinList(names.slice(0, names.findLastIndex(Boolean) + 1)));
  }, `name-${target.dataset.index}`),
);
