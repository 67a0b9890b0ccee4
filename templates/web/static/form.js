// The form's fields show the state, and write to it. Only values that differ from their defaults are held.

import { find, findAll, same } from "./dom.js";
import { joinList, joinPairs, splitList } from "./lists.js";
import { change, current } from "./state.js";

/** What there is to pick from, as pairs of a value and its label. `fitting` names the columns of each kind. */
export const offers = { columns: [], unpivoted: [], cases: [], sheets: [], parts: [], fitting: {} };

/** By an option's name, what else changes with it: `(draft, merge)`. */
export const consequences = {};

const MOST_OPTIONS = 2000;
export const controls = (within) => findAll(".control[name]", within);
let fieldCount = 0;

function defaultOf(control) {
  if (control.type === "checkbox") return control.defaultChecked;
  return control.options ? find("option[selected]", control).value : "";
}

/** A typed field shows labels, and the work holds the values behind them. This turns the one into the other. */
function reworded(control, text, { toLabels }) {
  if (control.type !== "text") return text;
  const field = control.closest(".field");
  const directed = (pairs) => new Map(pairs.map(([value, label]) => (toLabels ? [value, label] : [label, value])));
  const word = directed(JSON.parse(field.dataset.words ?? "[]")).get(text);
  if (word || !(field.dataset.choices || field.dataset.source === "parts")) return word ?? text;
  // Two sections may have one heading, which then can't stand for either.
  const offered = offeredBy(field);
  const known = directed(offered.filter(([, label]) => offered.filter(([, other]) => other === label).length === 1));
  const items = splitList(text);
  return items.some((item) => known.has(item)) ? joinList(items.map((item) => known.get(item) ?? item)) : text;
}

export const valueOf = (control) =>
  control.type === "checkbox" ? control.checked : reworded(control, control.value.trim(), { toLabels: false });

/** The options in `work` that a control belongs to. */
export function optionsOf(control, work) {
  const { scope, id } = control.closest("[data-scope], .step").dataset;
  if (scope) return work[scope];
  const step = work.steps.find((each) => each.id === id);
  return control.closest(".of-step") ? step : step.options;
}

/** What a field offers: of the columns, only those that fit it. */
export function offeredBy(field) {
  if (field.dataset.choices) return JSON.parse(field.dataset.choices);
  const [all, fitting] = [offers[field.dataset.source] ?? [], offers.fitting[field.dataset.fits]];
  const names = new Set(fitting);
  return fitting ? all.filter(([name]) => names.has(name)) : all;
}

/** A list follows the data, but never loses the chosen value. */
function offerIn(select, value) {
  const own = findAll("option:not(.offered)", select).map((option) => option.value);
  const offered = offeredBy(select.closest(".field")).slice(0, MOST_OPTIONS).map(([name]) => name);
  const wanted = [...new Set([...offered, value])].filter((name) => !own.includes(name));
  const old = findAll(".offered", select);
  if (same(wanted, old.map((option) => option.value))) return;
  for (const option of old) option.remove();
  for (const name of wanted) select.add(Object.assign(new Option(name, name), { className: "offered" }));
}

function show(control) {
  const held = optionsOf(control, current())[control.name] ?? defaultOf(control);
  const value = typeof held === "object" ? joinPairs(Object.entries(held)) : held;
  if (control.options) offerIn(control, value);
  if (control.type === "checkbox") control.checked = value;
  else if (valueOf(control) !== value || (control.type === "text" && control !== document.activeElement)) {
    control.value = reworded(control, value, { toLabels: true });
  }
  control.closest(".field").classList.toggle("is-changed", value !== defaultOf(control) || isOverride(control));
}

/** A step's own value of a shared option counts even where it is the default. */
const isOverride = (control) => Boolean(control.closest(".overrides"));

export function showForm() {
  controls().forEach(show);
  // A closed heading still shows that something under it was changed.
  for (const badge of findAll(".changed")) {
    badge.textContent = findAll(".is-changed", badge.closest("details")).length || "";
  }
}

export function offer(changed) {
  Object.assign(offers, changed);
  findAll("select.control, [data-source=parts] .control").forEach(show);
}

export function connect(within) {
  for (const field of findAll(".field", within)) {
    const id = `field-${++fieldCount}`;
    const control = find(".control", field);
    control.id = find("label", field).htmlFor = id;
    find(".error", field).id = `${id}-error`;
    find(".hint", field).id = `${id}-hint`;
    const list = find("datalist", field);
    if (list) control.setAttribute("list", (list.id = `${id}-list`));
    control.setAttribute("aria-describedby", `${id}-error ${id}-hint`);
  }
}

export const sharedControl = (name) => find(`[data-scope=shared]:not(.step *) .control[name="${CSS.escape(name)}"]`);

/** Write a value as if it had been chosen in the control. */
export function setOption(control, value, merge = {}) {
  change((draft) => {
    const options = optionsOf(control, draft);
    if (value === (options[control.name] ?? defaultOf(control))) return;
    if (value === defaultOf(control) && !isOverride(control)) delete options[control.name];
    else options[control.name] = value;
    if (options === draft.shared) consequences[control.name]?.(draft, merge);
  }, merge);
}

for (const kind of ["input", "change"]) {
  find("#work").addEventListener(kind, ({ target }) => {
    const isTyped = target.matches("textarea, [type=text]");
    if (target.matches(".control[name]")) setOption(target, valueOf(target), isTyped ? target.id : {});
  });
}

connect(document);
