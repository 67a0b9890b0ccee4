// The table as it was read, a page of rows at a time.

import { actions, find, findAll } from "./dom.js";
import { offer, sharedControl } from "./form.js";
import { giveRole, knowRoles } from "./roles.js";

const table = find("#table");
let shown = null;

/** Sent with each job. With null the server chooses: the start, or the first cell that it refuses. */
export const view = { first_row: null };

export function showTable({ html = "", size = "", notes = 0, fitting = {}, ...read }) {
  const sources = ["columns", "unpivoted", "cases", "sheets"].filter((source) => read[source]);
  offer({ fitting, ...Object.fromEntries(sources.map((source) => [source, read[source].map((name) => [name, name])])) });
  knowRoles(read);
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
  if (html !== shown) replaceTable(html);
}

function replaceTable(html) {
  const inputs = () => findAll("select, button, input", table);
  const [focused, old] = [inputs().indexOf(document.activeElement), find(".scroll", table)];
  const place = [old?.scrollLeft, old?.scrollTop];
  table.innerHTML = shown = html;
  const scroll = find(".scroll", table);
  scroll?.scrollTo(place[0], scroll.dataset.first === old?.dataset.first ? place[1] : 0);
  inputs()[focused]?.focus({ preventScroll: true });
}

// A faulty cell may lie far to the right. A hidden table can't be scrolled, so this waits until it takes up room.
new ResizeObserver(() => {
  const [cell, scroll] = [find(".stray", table), find(".scroll", table)];
  if (!cell || scroll.scrollLeft) return;
  scroll.scrollLeft = cell.getBoundingClientRect().right - scroll.getBoundingClientRect().right + cell.offsetWidth;
}).observe(table);

function turnTo(row) {
  view.first_row = Math.max(Math.trunc(row) || 1, 1);
  table.dispatchEvent(new Event("turned"));
}

actions["turn-to"] = (button) => turnTo(button.value);

table.addEventListener("change", ({ target }) => {
  if (target.id === "first-row") return turnTo(target.value);
  giveRole(target.dataset.column, target.value);
  shown = null; // if the role is refused, the same table must put the list back
});
