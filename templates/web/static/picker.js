// The dialog that fills a field with columns, cases or parts of the report.

import { actions, element, find } from "./dom.js";
import { offeredBy, offers, setOption, valueOf } from "./form.js";
import { joinList, joinPairs, namesIn, splitPairs } from "./lists.js";

const MOST_SHOWN = 500;
const dialog = find("#picker");
const filter = find("#picker-filter");
let field, items, picked; // `picked` goes from a name to true, or to the text paired with it

const takesPairs = () => field.dataset.kind === "pairs";
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ł", "l");

function matching() {
  const wanted = folded(filter.value.trim());
  return items.filter(([, label]) => folded(label).includes(wanted));
}

function row([name, text]) {
  const state = takesPairs() ? { type: "text", value: picked.get(name) ?? "" } : { type: "checkbox", checked: picked.has(name) };
  const input = element("input", state);
  input.addEventListener("input", () => {
    const value = takesPairs() ? input.value.trim() : input.checked;
    if (value) picked.set(name, value);
    else picked.delete(name);
  });
  return element("label", {}, input, text);
}

function show() {
  const shown = matching();
  find("#picker-list").replaceChildren(...shown.slice(0, MOST_SHOWN).map(row));
  find("#picker-more").hidden = shown.length <= MOST_SHOWN;
}

function accept() {
  // An option's own choices keep the order in which they were ticked, which may matter.
  const names = field.dataset.choices ? [...picked.keys()] : items.map(([name]) => name).filter((name) => picked.has(name));
  const paired = (name) => ("numeric" in field.dataset ? picked.get(name).replace(",", ".") : picked.get(name));
  dialog.close();
  setOption(find(".control", field), takesPairs() ? joinPairs(names.map((name) => [name, paired(name)])) : joinList(names));
}

Object.assign(actions, {
  pick: (button) => {
    field = button.closest(".field");
    const [control, offered] = [find(".control", field), offeredBy(field)];
    const text = valueOf(control) || joinList(control.implied ?? []); // what an empty field stands for
    picked = new Map(takesPairs() ? splitPairs(text) : namesIn(text, offers[field.dataset.source] ?? offered).map((name) => [name, true]));
    // What was typed is listed even if the data lack it, so that it can be unticked.
    items = [...new Map([...offered, ...[...picked.keys()].map((name) => [name, name]), ...offered])];
    find("#picker-title").textContent = find("label", field).textContent;
    find("#pick-all").hidden = takesPairs();
    filter.value = "";
    show();
    dialog.showModal();
  },
  "pick-all": () => {
    for (const [name] of matching()) picked.set(name, true);
    show();
  },
  "pick-none": () => {
    for (const [name] of matching()) picked.delete(name);
    show();
  },
  "accept-picked": accept,
});

filter.addEventListener("input", show);
dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault(); // or the key would press the button that gets the focus back
  accept();
});
