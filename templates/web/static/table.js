// The table as it was read. A column's role is kept in the form's own fields, so that the recipe has it too.

import { find, findAll } from "./dom.js";
import { offer, offers, setValue, sharedControl } from "./form.js";
import { joinList, namesIn } from "./picker.js";

const table = find("#table");
let shown = null;
let roles = {};

export function showTable({ html = "", size = "", notes = 0, ...read }) {
  for (const source of ["columns", "unpivoted", "cases", "sheets"]) {
    if (read[source]) offer(source, read[source].map((name) => [name, name]));
  }
  roles = read.roles ?? {};
  find("#data-size").textContent = size;
  find("#note-count").textContent = notes || "";
  for (const field of findAll("#reading .field")) {
    const automatic = find("option[value='']", field);
    if (!automatic) continue;
    const found = find("select", field).value ? null : read.found?.[field.dataset.option];
    automatic.label = found ? `${automatic.textContent} (${found})` : automatic.textContent;
  }
  const sheet = sharedControl("sheet");
  sheet.closest(".field").hidden = sheet.length === 1;
  sharedControl("variables").implied = read.analysed ?? [];
  if (html === shown) return;
  const [focused, scroll] = [findAll("select", table).indexOf(document.activeElement), find(".scroll", table)];
  const place = [scroll?.scrollLeft, scroll?.scrollTop];
  table.innerHTML = shown = html;
  find(".scroll", table)?.scrollTo(...place);
  findAll("select", table)[focused]?.focus({ preventScroll: true });
}

function giveRole(column, role) {
  const [variables, exclude] = ["variables", "exclude"].map(sharedControl);
  const others = (control) => namesIn(control.value, offers.columns).filter((name) => name !== column);
  const wasExcluded = namesIn(exclude.value, offers.columns).includes(column);
  for (const single of ["labels", "groups", "counts"]) {
    const control = sharedControl(single);
    if (role === single) setValue(control, column);
    else if (role === "category" && roles[column] === single) setValue(control, "none"); // or it is chosen again
    else if (control.value === column) setValue(control, "");
  }
  let listed = others(variables);
  // A column that the reader left out or gave another role comes back only by being named among the variables.
  const isAnalysed = role === "variable" || role === roles[variables.implied[0]]; // categories can be, too
  if (isAnalysed && (listed.length || !wasExcluded)) {
    listed = [...new Set([...(listed.length ? listed : variables.implied), column])];
  }
  variables.value = joinList(listed);
  exclude.value = joinList(role === "left out" ? [...others(exclude), column] : others(exclude));
  roles[column] = role;
  shown = null; // if the role is refused, the same table must put the list back
}

table.addEventListener("change", (event) => giveRole(event.target.dataset.column, event.target.value));
