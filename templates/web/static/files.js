// Getting files in: data, saved work and the logo, by dropping, choosing or pasting.

import { actions, find, settings, showView, worded } from "./dom.js";
import { enqueue, replaceData } from "./jobs.js";
import { open, save } from "./keeping.js";
import { showProblem } from "./messages.js";
import { notify, withdraw } from "./notices.js";
import { takeData } from "./other-data.js";
import { ask, opened, upload } from "./server.js";
import { openWithNotes } from "./start.js";
import { blank, change, current, onChange } from "./state.js";

const body = document.body;

function loadData(send) {
  replaceData(async (signal) => {
    await save();
    const answer = await send(signal);
    if (!answer.file) await openWithNotes(answer);
    else if (!opened.id) await open(answer.id, { ...blank(), data: answer.file });
    else await takeData(answer.file, signal);
    showView("report");
    find(".views [value=report]").focus();
  });
}

function loadFile(file) {
  if (!/^image\//.test(file.type)) return loadData((signal) => upload("data", file, signal));
  const canBeLogo = opened.id && /png|jpeg/.test(file.type);
  const asLogo = { label: settings.useAsLogo, run: () => loadLogo(file) };
  notify("picture", worded(settings.picture, { name: file.name }), canBeLogo ? [asLogo] : []);
}

function loadCells(text) {
  if (!text.trim()) return showProblem({ message: settings.nothingPasted, calm: true });
  loadFile(new File([text], `${settings.pastedName}.txt`));
}

function loadLogo(picture) {
  const run = async (signal) => {
    const { file } = await upload("logo", picture, signal);
    change((draft) => (draft.logo = file));
  };
  enqueue({ label: settings.uploading, option: "logo", run });
}

onChange(() => {
  const { logo } = current();
  find("#logo-name").textContent = logo?.name;
  find("#remove-logo").hidden = !logo;
  if (!logo || logo.id) return withdraw("logo");
  const buttons = [
    { label: settings.chooseFile, run: actions["choose-logo"] },
    { label: settings.remove, run: actions["remove-logo"] },
  ];
  notify("logo", worded(settings.logoAwaited, logo), buttons, { lasts: true });
});

function whenChosen(input, take) {
  input.addEventListener("change", () => {
    if (input.files.length) take(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  });
}

Object.assign(actions, {
  "choose-data": () => find("#data-file").click(),
  "choose-logo": () => find("#logo-file").click(),
  "remove-logo": () => change((draft) => (draft.logo = null)),
  "use-pasted": () => loadCells(find("#pasted").value),
  example: ({ value }) => loadData((signal) => ask("PUT", `/example/${encodeURIComponent(value)}`, { signal })),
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
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  loadFile(event.dataTransfer.files[0]);
});
find("#report").addEventListener("dropped", ({ detail: file }) => file && loadFile(file));

// A whole table needs no further click, wherever on the first screen it is pasted.
document.addEventListener("paste", (event) => {
  const [text, box] = [event.clipboardData.getData("text/plain"), find("#pasted")];
  if (body.dataset.screen !== "start") return;
  if (text.trim().includes("\n") && (text.includes("\t") || event.target !== box)) {
    event.preventDefault();
    loadCells((box.value = text));
  } else if (!text && event.clipboardData.files.length) loadFile(event.clipboardData.files[0]);
});
