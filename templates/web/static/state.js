// The whole work as one plain object, and the one way to change it. The other end is statreport/web/work.py.

const MOST_UNDONE = 200;
const PAUSE_BETWEEN_UNDO_STEPS_MS = 2000;

export const blank = () => ({
  data: null, // {id, name}; without an id a recipe has named the file, and the user has yet to give it
  logo: null,
  shared: {}, // options hold only what differs from the default, as it was typed
  report: {},
  steps: [{ id: "explore", analysis: "explore", options: {} }],
  edits: {},
  settled: [],
});

const listeners = [];
let [state, past, future] = [blank(), [], []];
let last = {};

/** Never write to it: earlier states are kept for Undo. */
export const current = () => state;

/** `listener(cause)` hears of every new state. The cause is "change", "typing", "history" or "load". */
export const onChange = (listener) => listeners.push(listener);

export const history = () => ({ past, future });

function become(next, cause) {
  state = next;
  for (const listener of listeners) listener(cause);
}

/**
 * `edit(draft)` writes to a copy of the state. Changes in a row with the same `merge` are undone together:
 * a text stands for typing, and holds until a pause; an object holds however long it takes.
 */
export function change(edit, merge = null) {
  const draft = structuredClone(state);
  edit(draft);
  if (JSON.stringify(draft) === JSON.stringify(state)) return;
  const isTyping = typeof merge === "string";
  const goesOn = merge && merge === last.merge && !(isTyping && Date.now() - last.time > PAUSE_BETWEEN_UNDO_STEPS_MS);
  if (!goesOn) past = [...past, state].slice(-MOST_UNDONE);
  [future, last] = [[], { merge, time: Date.now() }];
  become(draft, isTyping ? "typing" : "change");
}

function travel(from, to) {
  if (!from.length) return;
  last = {};
  to.push(state);
  become(from.pop(), "history");
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** Another piece of work. */
export function load(work, itsHistory = { past: [], future: [] }) {
  ({ past, future } = itsHistory);
  last = {};
  become(work, "load");
}
