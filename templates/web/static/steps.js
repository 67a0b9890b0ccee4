// The list of analyses and comments. A step keeps its id when it is moved, and so keeps what is omitted from it.

import { actions, element, find, findAll, settings } from "./dom.js";
import { connect, controls, sharedControl, showForm } from "./form.js";
import { joinList, put, splitList } from "./lists.js";
import { notify, undoButton, withdraw } from "./notices.js";
import { change, current, onChange } from "./state.js";

const list = find("#steps");
const setAside = new Map(); // by id, the options, omissions and edits that a step had as another analysis

const templateOf = (analysis) => find(analysis ? `template[data-step="${CSS.escape(analysis)}"]` : "#comment-step");
const placeOf = (inside) => [...list.children].indexOf(inside.closest(".step"));
const ownControl = (within, name) => controls(within).find((each) => each.name === name && !each.closest("[data-scope]"));

/** The ids that the keys of a step's pieces begin with. */
function idsOf({ id, analysis }) {
  if (analysis !== "explore") return [id];
  return [id, ...settings.explored.map((name) => (id === "explore" ? name : `${id}-${name}`))];
}

function freeId(analysis, steps) {
  const taken = steps.flatMap(idsOf);
  for (let number = 1; ; number++) {
    const id = (analysis ?? "comment") + (number > 1 ? number : "");
    if (!idsOf({ id, analysis }).some((each) => taken.includes(each))) return id;
  }
}

/** Omissions and edits go with their step, or they would block the report or pass to the next step of that id. */
function dropLeftovers(draft, old) {
  const staying = draft.steps.flatMap(idsOf);
  const gone = idsOf(old).filter((id) => !staying.includes(id));
  const isLeft = (key) => gone.includes(key.split(".")[0]);
  const [omitted, edits] = [splitList(draft.report.omit), Object.entries(draft.edits).filter(([key]) => isLeft(key))];
  if (omitted.some(isLeft)) put(draft.report, "omit", joinList(omitted.filter((key) => !isLeft(key))));
  for (const [key] of edits) delete draft.edits[key];
  if (edits.length) notify("step", settings.editsGone, [undoButton]);
  return { omitted: omitted.filter(isLeft), edits };
}

/** A recipe may give one step its own value of a shared option, for which the step has no field. */
function showOverrides(item, step) {
  const box = find(".overrides", item);
  for (const control of controls(box)) if (!(control.name in step.options)) control.closest(".field").remove();
  for (const name of Object.keys(step.options).filter((each) => !ownControl(item, each) && sharedControl(each))) {
    const field = Object.assign(sharedControl(name).closest(".field").cloneNode(true), { hidden: false });
    const button = element("button", { type: "button", className: "quiet", value: name }, settings.remove);
    button.dataset.action = "remove-override";
    field.append(button);
    box.append(field);
    connect(box);
  }
  box.hidden = !controls(box).length;
}

function itemOf(step) {
  const kind = step.analysis ?? "";
  let item = [...list.children].find(({ dataset }) => dataset.id === step.id && dataset.kind === kind);
  if (!item) {
    item = document.importNode(templateOf(step.analysis).content.firstElementChild, true);
    Object.assign(item.dataset, { id: step.id, kind });
    connect(item);
  }
  if (step.analysis) {
    find(".analysis", item).value = step.analysis;
    item.classList.toggle("has-twin", current().steps.filter(({ analysis }) => analysis === kind).length > 1);
    showOverrides(item, step);
  } else if (find("textarea", item).value !== step.comment) find("textarea", item).value = step.comment;
  return item;
}

onChange((cause) => {
  if (cause === "load") list.replaceChildren();
  if (cause === "load" || cause === "history") setAside.clear();
  const [items, focused] = [current().steps.map(itemOf), document.activeElement];
  if (items.length !== list.children.length || items.some((item, place) => item !== list.children[place])) {
    list.replaceChildren(...items);
    focused?.focus();
  }
  showForm();
});

export const addComment = ({ steps }, comment) => steps.push({ id: freeId(null, steps), comment });

function add(step) {
  setAside.delete(freeId(step.analysis, current().steps));
  change((draft) => draft.steps.push({ id: freeId(step.analysis, draft.steps), ...step }));
  find(".analysis, textarea", list.lastElementChild).focus();
}

function move(button, by) {
  const place = placeOf(button);
  change(({ steps }) => steps.splice(place + by, 0, ...steps.splice(place, 1)));
  if (!button.offsetParent) findAll(".icon", button.closest(".step")).find((other) => other.offsetParent).focus();
}

Object.assign(actions, {
  "add-analysis": () => find("#analyses").showModal(),
  "take-analysis": (button) => {
    find("#analyses").close();
    add({ analysis: button.value, options: {} });
  },
  "add-comment": () => add({ comment: "" }),
  "move-up": (button) => move(button, -1),
  "move-down": (button) => move(button, 1),
  "remove-step": (button) => {
    change((draft) => dropLeftovers(draft, ...draft.steps.splice(placeOf(button), 1)));
    find("#add-analysis").focus();
  },
  "remove-override": (button) => change(({ steps }) => delete steps[placeOf(button)].options[button.value]),
});

function takes(analysis, [name, value]) {
  const control = ownControl(templateOf(analysis).content, name);
  if (!control) return Boolean(sharedControl(name));
  return !control.options || control.closest("[data-source]") || [...control.options].some((each) => each.value === value);
}

/** Another analysis takes over the options that it shares. The rest come back with the first one, as its edits do. */
function replaceAnalysis(place, analysis) {
  change((draft) => {
    const [old] = draft.steps.splice(place, 1);
    const { options = [], omitted = [], edits = [] } = setAside.get(old.id) ?? {};
    const all = [...options, ...Object.entries(old.options)];
    const step = { ...old, id: freeId(analysis, draft.steps), analysis };
    step.options = Object.fromEntries(all.filter((option) => takes(analysis, option)));
    draft.steps.splice(place, 0, step);
    const isBack = (key) => idsOf(step).includes(key.split(".")[0]);
    if (omitted.some(isBack)) draft.report.omit = joinList([...splitList(draft.report.omit), ...omitted.filter(isBack)]);
    if (edits.some(([key]) => isBack(key))) withdraw("step");
    Object.assign(draft.edits, Object.fromEntries(edits.filter(([key]) => isBack(key))));
    const left = dropLeftovers(draft, old);
    setAside.delete(old.id);
    setAside.set(step.id, {
      options: all.filter((option) => !takes(analysis, option)),
      omitted: [...omitted.filter((key) => !isBack(key)), ...left.omitted],
      edits: [...edits.filter(([key]) => !isBack(key)), ...left.edits],
    });
  });
  find(".analysis", list.children[place]).focus();
}

list.addEventListener("change", ({ target }) => target.matches(".analysis") && replaceAnalysis(placeOf(target), target.value));
list.addEventListener("input", ({ target }) => {
  if (!target.matches(".comment textarea")) return;
  change(({ steps }) => (steps[placeOf(target)].comment = target.value), target.closest(".step").dataset.id);
});
