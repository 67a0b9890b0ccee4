// Getting data in, and keeping the preview in step with the form.

import { actions, find, settings, showView } from "./dom.js";
import { fillForm, forgetData, markChanges, readForm } from "./form.js";
import { clearProblems, showProblem } from "./messages.js";
import { clearPreview } from "./preview.js";
import { closeTab, discard, openTab, takeExample, upload, uploads } from "./server.js";
import { showTable } from "./table.js";
import { enqueue, refresh, replaceData } from "./work.js";

const PAUSE_IN_TYPING_MS = 600;
const body = document.body;
let typing;

function showUploads() {
  document.title = uploads.data ? `${uploads.data} – statreport` : "statreport";
  find("#data-name").textContent = uploads.data;
  find("#logo-name").textContent = uploads.logo;
  find("#remove-logo").hidden = !uploads.logo;
  find("#back").hidden = !uploads.data;
  body.dataset.screen = uploads.data ? "work" : "start";
  refresh(true);
}

/** Data that are known by the same thing as the last ones are a correction of them, and the choices still hold. */
function loadData(knownBy, send) {
  replaceData(async (signal) => {
    await send(signal);
    if (knownBy !== sessionStorage.data) forgetData();
    sessionStorage.data = knownBy;
    keepForm();
    clearProblems();
    clearPreview();
    showTable({});
    showView("report");
    showUploads();
    find(".views [value=report]").focus();
  });
}

const loadFile = (file, knownBy = file.name) => loadData(knownBy, (signal) => upload("data", file, signal));

function loadCells(text) {
  if (!text.trim()) return showProblem({ message: settings.nothingPasted, calm: true });
  loadFile(new File([text], `${settings.pastedName}.txt`), text.trim().split("\n")[0].slice(0, 1000));
}

function changeLogo(change) {
  enqueue({ label: settings.uploading, option: "logo", run: (signal) => change(signal).then(showUploads) });
}

const loadLogo = (file) => changeLogo((signal) => upload("logo", file, signal));

function takeDropped(file) {
  if (file) (/^image\/(png|jpeg)$/.test(file.type) && uploads.data ? loadLogo : loadFile)(file);
}

/** A reload or a change of language finds the form as it was. */
function keepForm() {
  markChanges();
  sessionStorage.form = JSON.stringify(readForm());
}

function whenChosen(input, take) {
  input.addEventListener("change", () => {
    if (input.files.length) take(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  });
}

Object.assign(actions, {
  "choose-data": () => find("#data-file").click(),
  "choose-logo": () => find("#logo-file").click(),
  "remove-logo": () => changeLogo(() => discard("logo")),
  "use-pasted": () => loadCells(find("#pasted").value),
  example: (button) => loadData(button.value, (signal) => takeExample(button.value, signal)),
  "show-start": () => {
    body.dataset.screen = "start";
    find("[data-action=choose-data]").focus();
  },
  "show-work": () => {
    body.dataset.screen = "work";
    find("[data-action=show-start]").focus();
  },
});
whenChosen(find("#data-file"), loadFile);
whenChosen(find("#logo-file"), loadLogo);

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  body.classList.add("dragging");
});
document.addEventListener("dragleave", (event) => event.relatedTarget || body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  body.classList.remove("dragging");
  if (event.dataTransfer.files.length) event.preventDefault();
  takeDropped(event.dataTransfer.files[0]);
});
find("#report").addEventListener("dropped", (event) => takeDropped(event.detail));

// A whole table needs no further click, wherever on the first screen it is pasted.
document.addEventListener("paste", (event) => {
  const [text, box] = [event.clipboardData.getData("text/plain"), find("#pasted")];
  if (body.dataset.screen !== "start") return;
  if (text.trim().includes("\n") && (text.includes("\t") || event.target !== box)) {
    event.preventDefault();
    loadCells((box.value = text));
  } else if (!text && event.clipboardData.files.length) loadFile(event.clipboardData.files[0]);
});

find("#work").addEventListener("input", (event) => {
  if (event.target.matches(".analysis, [data-column]")) return; // their own handlers act on "change"
  keepForm();
  clearTimeout(typing);
  typing = setTimeout(refresh, PAUSE_IN_TYPING_MS);
});
find("#work").addEventListener("change", () => {
  keepForm();
  clearTimeout(typing);
  refresh();
});

fillForm(JSON.parse(sessionStorage.form ?? "{}"));
window.addEventListener("pagehide", closeTab);
window.addEventListener("pageshow", () => enqueue({ label: "", run: () => openTab().then(showUploads) }));
