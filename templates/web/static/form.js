// The form: reading it, filling it, and its list of steps. Only values that differ from their defaults are kept.

import { actions, find, findAll, formChanged, settings } from "./dom.js";

/** What there is to pick from, as pairs of a value and its label. */
export const offers = { columns: [], unpivoted: [], cases: [], sheets: [], parts: [] };

const MOST_OPTIONS = 2000;
const steps = find("#steps");
const controls = (within) => findAll(".control[name]", within);
const scope = (name) => findAll(`[data-scope=${name}]`).flatMap(controls);
let fieldCount = 0;

function defaultOf(control) {
  if (control.type === "checkbox") return control.defaultChecked;
  return control.options ? find("option[selected]", control).value : "";
}

const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value.trim());
const isChanged = (control) => valueOf(control) !== defaultOf(control);
const read = (list) => Object.fromEntries(list.filter(isChanged).map((control) => [control.name, valueOf(control)]));

export function setValue(control, value) {
  if (control.type === "checkbox") control.checked = value;
  else {
    if (control.closest("[data-source]") && control.options) offerIn(control, value);
    control.value = value;
    if (control.selectedIndex < 0) control.value = defaultOf(control);
  }
}

function fill(list, values) {
  for (const control of list) setValue(control, values[control.name] ?? defaultOf(control));
}

/** A list of columns or sheets follows the data, but never loses the chosen value. */
function offerIn(select, value) {
  for (const option of findAll(".offered", select)) option.remove();
  const offered = offers[select.closest(".field").dataset.source].slice(0, MOST_OPTIONS).map(([name]) => name);
  const own = [...select.options].map((option) => option.value);
  for (const name of new Set([...offered, value])) {
    if (!own.includes(name)) select.add(Object.assign(new Option(name, name), { className: "offered" }));
  }
}

export function offer(source, pairs) {
  if (JSON.stringify(pairs) === JSON.stringify(offers[source])) return;
  offers[source] = pairs;
  for (const select of findAll(`[data-source=${source}] select`)) setValue(select, select.value);
}

function connect(within) {
  for (const field of findAll(".field", within)) {
    const id = `field-${++fieldCount}`;
    const control = find(".control", field);
    control.id = find("label", field).htmlFor = id;
    find(".error", field).id = `${id}-error`;
    find(".hint", field).id = `${id}-hint`;
    control.setAttribute("aria-describedby", `${id}-error ${id}-hint`);
  }
}

/** A step keeps its id when it is moved, and so keeps what is omitted from it. */
function freeId(kind) {
  const taken = [...steps.children].map((step) => step.dataset.id);
  if (taken.includes("explore")) taken.push(...settings.explored);
  const free = (id) => !taken.includes(id) && !(id === "explore" && settings.explored.some((name) => taken.includes(name)));
  for (let number = 1; ; number++) {
    const id = kind + (number > 1 ? number : "");
    if (free(id)) return id;
  }
}

function makeStep({ analysis, options = {}, comment = "", id }) {
  const template = find(analysis ? `template[data-step="${analysis}"]` : "#comment-step");
  const step = document.importNode(template.content.firstElementChild, true);
  step.dataset.id = id ?? freeId(analysis ?? "comment");
  connect(step);
  if (analysis) fill(controls(step), options);
  else find("textarea", step).value = comment;
  return step;
}

function readStep(step) {
  const chooser = find(".analysis", step);
  if (!chooser) return { id: step.dataset.id, comment: find("textarea", step).value };
  return { id: step.dataset.id, analysis: chooser.value, options: read(controls(step)) };
}

export function readForm() {
  return { shared: read(scope("shared")), report: read(scope("report")), steps: [...steps.children].map(readStep) };
}

export function fillForm({ shared = {}, report = {}, steps: list = [{ analysis: "explore" }] }) {
  fill(scope("shared"), shared);
  fill(scope("report"), report);
  steps.replaceChildren();
  for (const values of list) steps.append(makeStep(values));
  markChanges();
}

/** Clear how other data were read and prepared, and what names their columns and cases. The analyses and the title page stay. */
export function forgetData() {
  fill([...scope("shared"), ...findAll(":is([data-source=columns], [data-source=cases]) .control")], {});
  for (const source of ["columns", "unpivoted", "cases", "sheets"]) offer(source, []);
}

export const sharedControl = (name) => scope("shared").find((control) => control.name === name);

/** A closed heading still shows that something under it was changed. */
export function markChanges() {
  for (const control of controls()) control.closest(".field").classList.toggle("is-changed", isChanged(control));
  for (const badge of findAll(".changed")) {
    badge.textContent = findAll(".is-changed", badge.closest("details")).length || "";
  }
}

function addStep(values) {
  const step = steps.appendChild(makeStep(values));
  find(".analysis, textarea", step).focus();
  formChanged();
}

function move(button, neighbour, side) {
  const step = button.closest(".step");
  step[side](step[neighbour]); // the neighbour moves, so that the button keeps the focus
  if (!button.offsetParent) findAll(".icon", step).find((other) => other.offsetParent).focus();
  formChanged();
}

Object.assign(actions, {
  "add-analysis": () => find("#analyses").showModal(),
  "take-analysis": (button) => {
    find("#analyses").close();
    addStep({ analysis: button.value });
  },
  "add-comment": () => addStep({}),
  "move-up": (button) => move(button, "previousElementSibling", "after"),
  "move-down": (button) => move(button, "nextElementSibling", "before"),
  "remove-step": (button) => {
    button.closest(".step").remove();
    find("#add-analysis").focus();
    formChanged();
  },
});

// Another analysis takes over the options that it shares, and the rest come back with the first one.
steps.addEventListener("change", (event) => {
  if (!event.target.matches(".analysis")) return;
  const old = event.target.closest(".step");
  const hidden = Object.entries(old.earlier ?? {}).filter(([name]) => !find(`[name=${name}]`, old));
  const options = { ...Object.fromEntries(hidden), ...read(controls(old)) };
  old.dataset.id = "";
  const step = Object.assign(makeStep({ analysis: event.target.value, options }), { earlier: options });
  old.replaceWith(step);
  find(".analysis", step).focus();
});

connect(document);
