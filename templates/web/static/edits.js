// The edits in the state, and what the last preview knew of the pieces. The other end is statreport/web/preview.py.

import { change, current } from "./state.js";

export const known = { pieces: {}, unprinted: [], namable: {} };

export const pieceOf = (key) => (Object.hasOwn(known.pieces, key) ? known.pieces[key] : null);
export const editOf = (key) => (Object.hasOwn(current().edits, key) ? current().edits[key] : {});

/** Only what is set is held. */
export function putEdit(draft, key, values) {
  const set = Object.entries({ ...draft.edits[key], ...values }).filter(([, value]) => value);
  if (set.length) draft.edits[key] = Object.fromEntries(set);
  else delete draft.edits[key];
}

export const edit = (key, values, merge) => change((draft) => putEdit(draft, key, values), merge);

// The user types "Table 3". The edit holds the table's key, so the number follows when a table before it is hidden.
export const withLabels = (text) => text.replace(/\{([\w.-]+)\}/g, (whole, key) => pieceOf(key)?.label || whole);

export function withKeys(text) {
  const plain = (label) => label.replace(/\s/, " ");
  const keys = new Map(Object.entries(known.pieces).map(([key, { label }]) => [plain(label), `{${key}}`]));
  return text.replace(/\p{L}+[ \u00a0]\d+(?![.,]?\d)/gu, (whole) => keys.get(plain(whole)) ?? whole);
}
