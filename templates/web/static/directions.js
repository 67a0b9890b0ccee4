// The dialog that says of each variable of a ranking which of its values are the better ones.

import { actions, element, find, findAll } from "./dom.js";
import { offeredBy, offers, optionsOf } from "./form.js";
import { joinList, joinPairs, namesIn, put, splitPairs } from "./lists.js";
import { change, current } from "./state.js";

const dialog = find("#directions");
let control;

function row(name, falling, best) {
  const item = document.importNode(find("template", dialog).content.firstElementChild, true);
  const [select, input] = [find("select", item), find("input", item)];
  item.prepend(element("span", {}, name));
  item.dataset.name = select.ariaLabel = name;
  input.ariaLabel = `${name}: ${input.placeholder}`;
  select.value = best.has(name) ? "best" : falling.includes(name) ? "low" : "high";
  input.value = best.get(name) ?? "";
  select.onchange = () => (input.hidden = input.disabled = select.value !== "best");
  select.onchange();
  return item;
}

function accept() {
  const rows = findAll(".list > *", dialog);
  if (!rows.every((item) => find("input", item).reportValidity())) return;
  const having = (direction) => rows.filter((item) => find("select", item).value === direction);
  const best = having("best").map((item) => [item.dataset.name, find("input", item).value.trim().replace(",", ".")]);
  dialog.close();
  change((draft) => {
    const options = optionsOf(control, draft);
    options.destimulants = joinList(having("low").map((item) => item.dataset.name)) || "none";
    put(options, "nominants", joinPairs(best));
  });
}

Object.assign(actions, {
  "pick-directions": (button) => {
    control = find(".control", button.closest(".field"));
    const { destimulants, nominants } = optionsOf(control, current());
    const falling = namesIn(destimulants, offers.columns).filter((name) => name !== "none");
    const best = new Map(splitPairs(nominants));
    const names = new Set([...offeredBy(button.closest(".field")).map(([name]) => name), ...falling, ...best.keys()]);
    find(".list", dialog).replaceChildren(...[...names].map((name) => row(name, falling, best)));
    dialog.showModal();
  },
  "accept-directions": accept,
});
