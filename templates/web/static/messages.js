// Errors beside their fields, and short news.

import { actions, find, findAll, showView } from "./dom.js";

const SECONDS_OF_NEWS = 4;
let faulty, fading;

export function clearProblems() {
  find("#alert").hidden = true;
  for (const control of findAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
  for (const error of findAll(".field .error")) Object.assign(error, { hidden: true, textContent: "" });
}

function fieldOf({ option, step }) {
  const fields = findAll(".field").filter((field) => field.dataset.option === option);
  return fields.find((field) => field.closest(".step") === find("#steps").children[step]) ?? fields[0];
}

/** Put the message beside its field and unfold the way to it. The focus stays where the user is typing. */
export function markField(problem) {
  const field = fieldOf(problem);
  if (!field) return null;
  Object.assign(find(".error", field), { hidden: false, textContent: problem.message });
  find(".control", field).setAttribute("aria-invalid", "true");
  for (const details of findAll("details")) if (details.contains(field)) details.open = true;
  return field;
}

export function showProblem(problem) {
  faulty = markField(problem);
  find("#alert").hidden = false;
  find("#alert").classList.toggle("calm", Boolean(problem.calm));
  find("#alert-text").textContent = problem.message;
  find("#show-field").hidden = !faulty;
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

actions["show-field"] = () => {
  const control = find(".control", faulty);
  document.body.dataset.screen = "work";
  if (!control.offsetParent) showView(faulty.closest("#data") ? "data" : "options");
  control.focus();
  faulty.scrollIntoView({ block: "nearest" });
};
