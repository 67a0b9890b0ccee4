// The dialog that fills a field with columns, cases or parts of the report. The field keeps plain text: a, "b, c".

import { actions, find, formChanged } from "./dom.js";
import { offers } from "./form.js";

const MOST_SHOWN = 500;
const dialog = find("#picker");
const filter = find("#picker-filter");
let field, items, picked; // `picked` goes from a name to true, or to the text paired with it

const takesPairs = () => field.dataset.kind === "pairs";
const quoted = (item) => (/[",]/.test(item) ? `"${item.replaceAll('"', '""')}"` : item);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const joinList = (list) => list.map(quoted).join(", ");

function splitList(text) {
  const found = [...text.matchAll(/\s*(?:"((?:[^"]|"")*)"\s*|([^,]*))(?:,|$)/g)];
  return found.map(([, inQuotes, plain]) => inQuotes?.replaceAll('""', '"') ?? plain.trim()).filter(Boolean);
}

/** The names that a field's text stands for. As on the command line, 2-5 are positions unless that is a name. */
export function namesIn(text, offered) {
  const names = offered.map(([name]) => name);
  const known = new Set(names);
  return splitList(text).flatMap((item) => {
    const [, first, last = first] = item.match(/^(\d+)(?:\s*[-–:]\s*(\d+))?$/) ?? [];
    return !known.has(item) && first > 0 && last <= names.length ? names.slice(first - 1, last) : [item];
  });
}

function matching() {
  const wanted = folded(filter.value.trim());
  return items.filter(([, label]) => folded(label).includes(wanted));
}

function row([name, text]) {
  const input = document.createElement("input");
  if (takesPairs()) Object.assign(input, { type: "text", value: picked.get(name) ?? "" });
  else Object.assign(input, { type: "checkbox", checked: picked.has(name) });
  input.addEventListener("input", () => {
    const value = takesPairs() ? input.value.trim() : input.checked;
    if (value) picked.set(name, value);
    else picked.delete(name);
  });
  const label = document.createElement("label");
  label.append(input, text);
  return label;
}

function show() {
  const shown = matching();
  find("#picker-list").replaceChildren(...shown.slice(0, MOST_SHOWN).map(row));
  find("#picker-more").hidden = shown.length <= MOST_SHOWN;
}

function accept() {
  const paired = (name, value) => `${name}=${"numeric" in field.dataset ? value.replace(",", ".") : value}`;
  const names = items.map(([name]) => name).filter((name) => picked.has(name));
  find(".control", field).value = joinList(names.map((name) => (takesPairs() ? paired(name, picked.get(name)) : name)));
  dialog.close();
  formChanged();
}

Object.assign(actions, {
  pick: (button) => {
    field = button.closest(".field");
    const [control, offered] = [find(".control", field), offers[field.dataset.source]];
    const text = control.value || joinList(control.implied ?? []); // what an empty field stands for
    const pair = (item) => (item.match(/^(.*)=(.*)$/) ?? [item, item, ""]).slice(1).map((part) => part.trim());
    picked = new Map(takesPairs() ? splitList(text).map(pair) : namesIn(text, offered).map((name) => [name, true]));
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
