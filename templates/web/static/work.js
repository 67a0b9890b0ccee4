// One task at a time: uploads, previews and downloads wait in line, and the running one can be cancelled.

import { actions, find, settings, showView } from "./dom.js";
import { offer, offers, readForm } from "./form.js";
import { announce, clearProblems, markField, showProblem } from "./messages.js";
import { hasPreview, markStale, showPreview } from "./preview.js";
import { Refusal, stopWork, uploads, work } from "./server.js";
import { showTable } from "./table.js";

// Stopping a job costs a new process, so a preview that is out of date gets this long to finish.
const PATIENCE_MS = 2500;

const queue = [];
let running = null; // the task, with its `controller`
let previewed = null; // the form that the newest preview was asked for
let last = null;

/** `task.run(signal)` does the work; `task.option` is the field that a refusal belongs to. */
export function enqueue(task) {
  queue.push(task);
  if (!running) drain();
}

async function drain() {
  document.body.ariaBusy = "true";
  find("#progress").hidden = false;
  while ((running = queue.shift())) {
    const task = (last = Object.assign(running, { controller: new AbortController(), stopped: null }));
    announce("");
    showProgress(task.label);
    try {
      await task.run(task.controller.signal);
    } catch (error) {
      if (error instanceof Refusal) showProblem({ message: error.message, option: task.option });
      else if (!task.stopped) fail(settings.unreachable);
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

function showProgress(text, done) {
  find("#task").textContent = text;
  if (done) find("#done").value = done;
  else find("#done").removeAttribute("value");
}

function fail(message, calm = false) {
  if (last.preview) markStale(true);
  showProblem({ message, calm, retry: true });
}

const handlers = {
  started: (_event, task) => task.preview && setTimeout(() => giveUpIfOutdated(task), PATIENCE_MS),
  progress: ({ text, done }) => showProgress(text, done),
  table: (event) => {
    showTable(event);
    if (event.unread && !hasPreview()) showView("data");
  },
  refused: (problem, task) => {
    clearProblems();
    showProblem(problem);
    if (task.preview) markStale(true);
  },
  done: (event, task) => {
    clearProblems();
    // An analysis that gave way to an impossible choice is easy to miss in a long report.
    for (const doubt of event.doubts) if (markField(doubt)?.matches(".is-changed")) showProblem(doubt);
    if (task.preview) previewDone(event, task);
    else downloadDone(event);
  },
  cancelled: () => fail(settings.cancelled, true),
  busy: () => fail(settings.busy),
  died: () => fail(settings.died),
};

function previewDone({ address, parts, advice }, task) {
  find("#advice").hidden = !advice.length;
  find("#advice ul").replaceChildren(...advice.map((text) => Object.assign(document.createElement("li"), { textContent: text })));
  // A part that is left out is no longer in the report, and must stay on offer to be brought back.
  offer("parts", task.form.report.omit ? [...new Map([...offers.parts, ...parts])] : parts);
  showPreview(address);
  markStale(false);
  announce(settings.ready);
}

function downloadDone({ address, remarks }) {
  Object.assign(document.createElement("a"), { href: address, download: "" }).click();
  announce(settings.downloaded, true);
  if (remarks) showProblem({ message: remarks, calm: true });
}

function job(product) {
  const task = { label: settings.working, product, preview: product === "preview" };
  task.run = async (signal) => {
    Object.assign(task, { form: readForm(), overdue: false });
    if (task.preview) previewed = JSON.stringify(task.form);
    for await (const event of work(product, task.form, signal)) handlers[event.kind](event, task);
  };
  return task;
}

function giveUpIfOutdated(task) {
  task.overdue = true;
  if (task === running && queue.some((next) => next.preview || next.replacesData)) stop();
}

/** Bring the preview up to date with the form; with `always`, even if the form is as it was. */
export function refresh(always = false) {
  const waiting = queue.some((task) => task.preview);
  if (uploads.data && !waiting && (always || JSON.stringify(readForm()) !== previewed)) enqueue(job("preview"));
  if (running?.overdue) giveUpIfOutdated(running);
}

export function replaceData(run) {
  enqueue({ label: settings.uploading, replacesData: true, run });
  if (running.overdue) giveUpIfOutdated(running);
}

Object.assign(actions, {
  download: ({ value: product }) => {
    refresh();
    if (![running, ...queue].some((task) => task?.product === product)) enqueue(job(product));
  },
  cancel: () => {
    if (queue.splice(0).some((task) => task.preview)) markStale(true);
    stop();
    fail(settings.cancelled, true);
    find("#retry").focus();
  },
  retry: () => {
    clearProblems();
    if (!last.preview && find("#report.stale")) refresh(true);
    enqueue(last);
  },
});
