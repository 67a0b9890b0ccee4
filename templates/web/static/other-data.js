// Another file or sheet in the open work: what still applies stays, and the user is told what was cleared.

import { settings, worded } from "./dom.js";
import { consequences } from "./form.js";
import { enqueue, outcomeOf } from "./jobs.js";
import { branch } from "./keeping.js";
import { put } from "./lists.js";
import { clearProblems } from "./messages.js";
import { notify, undoButton, withdraw } from "./notices.js";
import { blank, change, current, undo } from "./state.js";

/** `changes` come from statreport/web/refitting.py. */
function apply(draft, changes) {
  for (const { step, option, value } of changes) {
    const options = step ? draft.steps.find(({ id }) => id === step)?.options : draft.shared;
    if (options) put(options, option, value);
  }
}

export async function takeData(data, signal) {
  const earlier = current();
  const take = (changes = []) => change((draft) => apply(Object.assign(draft, { data, settled: [] }), changes));
  withdraw("data");
  if (data.id === earlier.data.id) return notify("data", worded(settings.sameData, data));
  if (!earlier.data.id) return take();
  const { unread, changes, said } = await outcomeOf("refit", { ...earlier, data, earlier }, signal);
  clearProblems();
  if (unread) {
    const text = `${worded(settings.notTaken, data)} ${unread}`;
    return notify("data", text, [{ label: settings.takeAnyway, run: () => take() }]);
  }
  take(changes);
  const apart = () => {
    undo();
    enqueue({ label: "", run: () => branch({ ...blank(), data }) });
  };
  const asNewWork = { label: settings.asNewWork, run: apart, untilChange: true };
  notify("data", `${worded(settings.taken, data)} ${said}`, [undoButton, asNewWork]);
}

consequences.sheet = (draft, merge) => {
  const [earlier, range] = [current(), draft.shared.range];
  const cleared = range ? worded(settings.rangeCleared, { range }) : "";
  delete draft.shared.range;
  draft.settled = [];
  const run = async (signal) => {
    const { changes = [], said = "" } = await outcomeOf("refit", { ...draft, earlier }, signal);
    if (current().shared.sheet !== draft.shared.sheet || current().data?.id !== draft.data.id) return; // since undone
    change((later) => apply(later, changes), merge);
    if (cleared || changes.length) notify("data", `${cleared} ${changes.length ? said : ""}`, [undoButton]);
  };
  queueMicrotask(() => enqueue({ label: settings.working, run })); // once the draft is the state
};
