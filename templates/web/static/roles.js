// A column's role is held in the shared options, so that the recipe has it too.

import { settings, worded } from "./dom.js";
import { offers } from "./form.js";
import { joinList, namesIn, put } from "./lists.js";
import { notify, undoButton, withdraw } from "./notices.js";
import { change, current } from "./state.js";

const SINGLE = ["labels", "groups", "counts"];
let known = {};

// The arrow keys choose each role on their way. So every choice starts anew from before the first one in that list.
let start = {};

/** `automatic` are the roles that the columns have when no option names them. */
export function knowRoles({ roles = {}, automatic = {}, analysed = [] }) {
  known = { roles, automatic, analysed };
}

function withRole(shared, column, role, { roles, automatic, analysed }) {
  const names = (option) => namesIn(shared[option], offers.columns);
  const others = (option) => names(option).filter((name) => name !== column);
  const isOwn = role === automatic[column];
  for (const single of SINGLE) {
    if (role === single) put(shared, single, isOwn ? "" : column);
    else if (role === "category" && automatic[column] === single) shared[single] = "none"; // or it is chosen again
    else if (names(single)[0] === column) delete shared[single];
  }
  const analysedRole = roles[analysed[0]] ?? "variable"; // categories can be analysed, too
  const isAnalysed = role === "variable" || role === analysedRole;
  let listed = others("variables");
  // A column that the reader leaves out or gives another role is analysed only by being named among the variables.
  if (isAnalysed && (listed.length || !isOwn)) listed = [...new Set([...(listed.length ? listed : analysed), column])];
  const excluded = role === "left out" && (!isOwn || names("exclude").includes(column)) ? [column] : [];
  put(shared, "exclude", joinList([...others("exclude"), ...excluded]));
  // A list that says only what the reader would find by itself is dropped, so that new columns get in.
  const named = ["exclude", ...SINGLE].flatMap(names);
  const found = Object.keys(automatic).filter((name) => automatic[name] === analysedRole && !named.includes(name));
  const saysNothing = listed.length === found.length && found.every((name) => listed.includes(name));
  put(shared, "variables", saysNothing ? "" : joinList(listed));
  return shared;
}

export function giveRole(column, role) {
  if (start.column !== column || start.left !== current()) start = { column, shared: current().shared, ...known };
  const shared = { ...start.shared };
  change((draft) => (draft.shared = role === start.roles[column] ? shared : withRole(shared, column, role, start)), start);
  start.left = current();
  const loser = Object.keys(start.roles).find((name) => name !== column && start.roles[name] === role);
  if (!loser || !SINGLE.includes(role)) return withdraw("role");
  notify("role", worded(settings.roleTaken, { column, loser }), [undoButton]);
}
