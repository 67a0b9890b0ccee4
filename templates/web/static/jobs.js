// One task at a time: uploads, previews and downloads wait in line, and the running one can be cancelled.

import { actions, element, find, settings, showView } from "./dom.js";
import { showDoubts } from "./doubts.js";
import { offer, offers } from "./form.js";
import { announce, clearProblems, markField, showProblem } from "./messages.js";
import { clearPreview, hasPreview, markStale, showPreview } from "./preview.js";
import { Refusal, events, stopWork } from "./server.js";
import { current, onChange } from "./state.js";
import { showTable, view } from "./table.js";

// Stopping a job costs a new process, so a preview that is out of date gets this long to finish.
const PATIENCE_MS = 2500;
const PAUSE_IN_TYPING_MS = 600;

const queue = [];
let running = null; // the task, with its `controller`
let previewed = null; // the state that the newest preview was asked for, as `essence` has it
let last = null;
let typing, shownData;

/** All that a report depends on. */
const essence = (work) => JSON.stringify({ ...work, settled: null });

/** `task.run(signal)` does the work; `task.option` is the field that a refusal belongs to. */
export function enqueue(task) {
  queue.push(task);
  if (running) showWaiting();
  else drain();
}

async function drain() {
  document.body.ariaBusy = "true";
  find("#progress").hidden = false;
  while ((running = queue.shift())) {
    const task = (last = Object.assign(running, { controller: new AbortController(), stopped: null }));
    announce("");
    showProgress(task.label);
    showWaiting();
    try {
      await task.run(task.controller.signal);
    } catch (error) {
      if (error instanceof Refusal) showProblem({ message: error.message, option: task.option });
      else if (!task.stopped) fail(settings.unreachable);
      if (task.preview && !task.stopped) markStale(true);
    }
    await task.stopped; // or it could stop the next job
  }
  find("#progress").hidden = true;
  document.body.ariaBusy = "false";
}

function stop() {
  if (!running || running.stopped) return;
  running.stopped = stopWork();
  running.controller.abort();
}

export function stopAll() {
  queue.length = 0;
  stop();
}

function showProgress(text, done) {
  find("#task").textContent = text;
  if (done) find("#done").value = done;
  else find("#done").removeAttribute("value");
}

function showWaiting() {
  const download = queue.some((task) => task.product && !task.preview);
  find("#waiting").textContent = download ? settings.downloadWaits : queue.length ? settings.changeWaits : "";
}

const fail = (message, calm = false) => showProblem({ message, calm, retry: true });
const FAILURES = { cancelled: settings.cancelled, busy: settings.busy, died: settings.died };

const handlers = {
  started: (_event, task) => task.preview && setTimeout(() => giveUpIfOutdated(task), PATIENCE_MS),
  progress: ({ text, done }) => showProgress(text, done),
  table: (event, task) => {
    if (task.work.data.id !== current().data?.id) return;
    showTable(event);
    task.unread = event.unread && Boolean(event.html);
    showDoubts(event.doubts ?? []);
    if (event.unread && !hasPreview()) showView("data");
  },
  refused: (problem, task) => {
    clearProblems();
    showProblem({ ...problem, inTable: task.unread }, problem.others);
    if (task.preview) markStale(true);
  },
  done: (event, task) => {
    if (task.product === "table") return;
    // A download that needed no computing says nothing of the fields.
    if (event.doubts) clearProblems();
    // An analysis that gave way to an impossible choice is easy to miss in a long report.
    for (const doubt of event.doubts ?? []) if (markField(doubt)?.matches(".is-changed")) showProblem(doubt);
    if (!task.preview) downloadDone(event);
    else if (task.work.data.id === current().data?.id) previewDone(event, task);
  },
};

function previewDone({ address, parts, advice, editing }, task) {
  find("#advice").hidden = !advice.length;
  find("#advice ul").replaceChildren(...advice.map((text) => element("li", {}, text)));
  // A part that is left out is no longer in the report, and must stay on offer to be brought back.
  offer({ parts: task.work.report.omit ? [...new Map([...offers.parts, ...parts])] : parts });
  showPreview(address, editing);
  markStale(false);
  announce(settings.ready);
}

function downloadDone({ address, remarks, doubts }) {
  element("a", { href: address, download: "" }).click();
  announce(settings.downloaded, true);
  if (remarks) showProblem({ message: remarks, calm: true });
  if (doubts && find("#report.stale")) refresh(true); // what was cancelled has now been computed
}

function job(product) {
  const task = { label: settings.working, product, preview: product === "preview" };
  task.run = async (signal) => {
    Object.assign(task, { work: current(), overdue: false });
    if (task.preview) previewed = essence(task.work);
    for await (const event of events(product, { ...task.work, ...view }, signal)) {
      if (event.kind in handlers) handlers[event.kind](event, task);
      else {
        fail(FAILURES[event.kind], event.kind === "cancelled");
        if (task.preview) markStale(true);
      }
    }
  };
  return task;
}

/** The last event of a job that makes no file. Call it from a task. */
export async function outcomeOf(product, work, signal) {
  for await (const event of events(product, work, signal)) {
    if (event.kind === "done") return event;
    if (event.kind === "progress") handlers.progress(event);
    else if (event.kind !== "started") throw new Refusal(event.message ?? FAILURES[event.kind]);
  }
}

function giveUpIfOutdated(task) {
  task.overdue = true;
  if (task === running && queue.some((next) => next.preview || next.replacesData)) stop();
}

/** Bring the preview up to date with the state; with `always`, even if that is as it was. */
function refresh(always = false) {
  clearTimeout(typing);
  const waiting = queue.some((task) => task.preview);
  if (current().data?.id && !waiting && (always || essence(current()) !== previewed)) enqueue(job("preview"));
  if (running?.overdue) giveUpIfOutdated(running);
}

export function replaceData(run) {
  enqueue({ label: settings.uploading, replacesData: true, run });
  if (running.overdue) giveUpIfOutdated(running);
}

onChange((cause) => {
  if (cause === "load" || current().data?.id !== shownData) {
    [shownData, previewed, view.first_row] = [current().data?.id, null, null];
    clearProblems();
    clearPreview();
    markStale(false);
    showTable({ columns: [], unpivoted: [], cases: [], sheets: [] });
    showDoubts([]);
  }
  clearTimeout(typing);
  if (cause === "typing") typing = setTimeout(refresh, PAUSE_IN_TYPING_MS);
  else queueMicrotask(refresh); // after any task that this change has asked for
});
find("#work").addEventListener("change", ({ target }) => target.matches("textarea, [type=text]") && refresh());
find("#table").addEventListener("turned", () => enqueue(job("table")));

Object.assign(actions, {
  download: ({ value: product }) => {
    refresh();
    if (![running, ...queue].some((task) => task?.product === product)) enqueue(job(product));
  },
  cancel: () => {
    if ([running, ...queue].some((task) => task?.preview)) markStale(true);
    stopAll();
    fail(settings.cancelled, true);
    find("#retry").focus();
  },
  retry: () => {
    clearProblems();
    if (!last.preview && find("#report.stale")) refresh(true);
    enqueue(last);
  },
  "update-preview": () => refresh(true),
});
