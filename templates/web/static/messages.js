// Errors beside their fields, and short news.

import { actions, find, findAll, settings, showView } from "./dom.js";

const SECONDS_OF_NEWS = 4;
let faulty, fading;

export function clearProblems() {
  find("#alert").hidden = true;
  for (const control of findAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
  for (const error of findAll(".field .error")) Object.assign(error, { hidden: true, textContent: "" });
}

function fieldOf({ option, step }) {
  const fields = findAll(".field").filter((field) => field.dataset.option === option);
  const own = fields.find((field) => field.closest(".step") === find("#steps").children[step]);
  return own ?? fields.find((field) => !field.closest(".step")) ?? fields[0];
}

function unfold(field) {
  for (const details of findAll("details")) if (details.contains(field)) details.open = true;
}

/** Put the message beside its field and unfold the way to it. The focus stays where the user is typing. */
export function markField(problem) {
  const field = fieldOf(problem);
  if (!field) return null;
  Object.assign(find(".error", field), { hidden: false, textContent: problem.message });
  find(".control", field).setAttribute("aria-invalid", "true");
  unfold(field);
  return field;
}

/** `others` are more wrong fields, which are only marked. */
export function showProblem(problem, others = []) {
  others.forEach(markField);
  faulty = markField(problem);
  find("#alert").hidden = false;
  find("#alert").classList.toggle("calm", Boolean(problem.calm));
  find("#alert-text").textContent = problem.message + (others.length ? ` ${settings.moreFields}` : "");
  find("#show-field").hidden = !faulty;
  find("#show-table").hidden = Boolean(faulty) || !problem.inTable;
  find("#retry").hidden = !problem.retry;
}

/** Screen readers always hear it; `shown` puts it on the screen too. */
export function announce(text, shown = false) {
  const status = find("#status");
  status.textContent = text;
  status.classList.toggle("shown", shown);
  clearTimeout(fading);
  fading = setTimeout(() => status.classList.remove("shown"), SECONDS_OF_NEWS * 1000);
}

export function goToField(field) {
  const control = find(".control", field);
  unfold(field);
  document.body.dataset.screen = "work";
  if (!control.offsetParent) showView(field.closest("#data") ? "data" : "options");
  control.focus();
  field.scrollIntoView({ block: "nearest" });
}

actions["show-field"] = () => goToField(faulty);
