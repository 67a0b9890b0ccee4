// Writing in the report. The preview only says what was pointed at; the text is typed here, and saved as it is typed.

import { actions, find, settings, showView, worded } from "./dom.js";
import { edit, editOf, known, pieceOf, putEdit, withKeys, withLabels } from "./edits.js";
import { put } from "./lists.js";
import { offerNames, showNames } from "./names.js";
import { notify, withdraw } from "./notices.js";
import { tellPreview } from "./preview.js";
import { change, current, onChange, redo, undo } from "./state.js";
import { addComment } from "./steps.js";

const [pane, panel, area] = [find("#report"), find("#editor"), find("#editor-text")];
const words = panel.dataset;
let target = null; // the text in the panel: {key, kind, read(), write(text)}
let pointed = ""; // the key that the preview's focus returns to
const dismissed = new Set(); // texts that wait for their place to come back

function rewording(key) {
  const wording = () => pieceOf(key)?.wording ?? "";
  const write = (text) => {
    const isOwn = text.trim() && text.trim() !== wording();
    edit(key, { text: isOwn && text, original: isOwn && (editOf(key).text ? editOf(key).original : wording()) }, key);
  };
  const { kind } = pieceOf(key);
  return { key, kind, write, read: () => editOf(key).text || wording(), refers: ["paragraph", "figure"].includes(kind) };
}

function addition(key) {
  const write = (text) => edit(key, { after: text.trim() && text }, `${key}.after`);
  return { key, kind: "after", write, read: () => editOf(key).after ?? "", refers: true };
}

/** The title, the aim and the comments are the user's already, and have fields of their own. */
function ownText(key) {
  const option = new Map([["title", "title"], ["aim.main", "aim"]]).get(key);
  const commentIn = (work) => work.steps.find((step) => step.id === key && !step.analysis);
  if (option) {
    const write = (text) => change(({ report }) => put(report, option, text.trim() && text), key);
    return { key, kind: option, write, read: () => current().report[option] ?? "" };
  }
  const write = (text) => change((draft) => Object.assign(commentIn(draft) ?? {}, { comment: text }), key);
  return commentIn(current()) && { key, kind: "comment", write, read: () => commentIn(current())?.comment ?? "" };
}

const typed = () => (target.refers ? withKeys(area.value) : area.value);
const isRewording = () => !["after", "comment", "title", "aim"].includes(target.kind);
const mark = () => tellPreview("mark", { key: pointed, isOpen: Boolean(target) });

function show(evenIfEmptied) {
  if (!target) return;
  const { key, kind, read, refers } = target;
  if (typed().trim() !== read().trim() && (evenIfEmptied || area.value.trim())) area.value = refers ? withLabels(read()) : read();
  const [piece, { text, original }] = [pieceOf(key), isRewording() ? editOf(key) : {}];
  const isStale = Boolean(text && piece?.is_stale && original !== piece.wording);
  find("#editor-news").hidden = !isStale;
  find("#editor-wording").textContent = piece?.plain ?? "";
  find("#editor-restore").hidden = !text || isStale;
  find("[data-action=add-after]").hidden = !isRewording() || kind === "section";
  find("[data-action=take-out]").hidden = kind === "title";
  showNames();
}

function open(next, numbers = [], onlyNames = false) {
  takeOutIfEmptied();
  target = next;
  pointed = next.kind === "after" ? `${next.key}.after` : next.key;
  const isLine = ["section", "heading", "table", "title"].includes(next.kind);
  Object.assign(area, { value: "", rows: isLine ? 1 : 5 });
  find("#editor-title").textContent = words[next.kind];
  find("#editor-hint").hidden = isLine || next.kind === "aim";
  panel.classList.toggle("of-names", onlyNames);
  panel.classList.toggle("of-section", next.kind === "section");
  panel.hidden = false;
  offerNames(next.key, numbers);
  show(true);
  (find(onlyNames ? "input" : "textarea", panel) ?? area).focus();
}

function takeOutIfEmptied() {
  if (target?.kind === "paragraph" && !area.value.trim()) edit(target.key, { hidden: true });
}

function close() {
  target = null;
  panel.hidden = true;
}

function finish() {
  takeOutIfEmptied();
  close();
  find("iframe:not(.loading)", pane)?.focus();
  mark();
}

Object.assign(actions, {
  "close-editor": finish,
  "add-after": () => (open(addition(target.key)), mark()),
  "take-out": () => {
    if (isRewording()) edit(target.key, { hidden: true });
    else target.write("");
    finish();
  },
  "restore-wording": () => {
    edit(target.key, { text: "", original: "" });
    show(true);
    area.focus();
  },
  "confirm-wording": () => {
    edit(target.key, { original: pieceOf(target.key).wording });
    area.focus();
  },
});
area.addEventListener("input", () => target.write(typed()));
panel.addEventListener("keydown", (event) => {
  const ends = event.key === "Enter" && event.target.matches("input, textarea") && (event.ctrlKey || event.metaKey || event.target.rows !== 5);
  if (event.key !== "Escape" && !ends) return;
  event.preventDefault();
  finish();
});
new ResizeObserver(() => {
  pane.style.setProperty("--editor-height", `${panel.offsetHeight}px`);
  if (target) requestAnimationFrame(mark);
}).observe(panel);

// The preview is a stranger's document: it can name a piece, and nothing more.
pane.addEventListener("pointed", ({ detail }) => {
  const { action, key, numbers } = detail ?? {};
  if (typeof key !== "string") return;
  const own = action === "reword" && ownText(key);
  if (own) open(own);
  else if (!pieceOf(key)) return;
  else if (action === "add") open(addition(key));
  else if (action === "reword" || action === "name") open(rewording(key), Array.isArray(numbers) ? numbers : [], action === "name");
  else if (action === "hide" || action === "show") {
    close();
    edit((pointed = key), { hidden: action === "hide" });
  }
  if (target) mark();
});
pane.addEventListener("history", ({ detail }) => (detail === "redo" ? redo : undo)());
pane.addEventListener("placed", ({ detail: hasFocus }) => (target || hasFocus) && mark());

/** One at a time, because a section that is taken out may hold many. */
function noticeUnprinted() {
  const names = known.unprinted.map(({ key, field }) => `${field} ${key}`);
  const waiting = known.unprinted.filter((_text, index) => !dismissed.has(names[index]));
  if (!waiting.length) return;
  const [{ key, field, excerpt }] = waiting;
  const drop = (draft) => putEdit(draft, key, field === "text" ? { text: "", original: "" } : { after: "" });
  const keep = (draft) => {
    if (editOf(key)[field]) addComment(draft, withLabels(editOf(key)[field]));
    drop(draft);
  };
  const buttons = [
    { label: words.asComment, run: () => change(keep) },
    { label: settings.delete, run: () => change(drop) },
    { label: settings.close, run: () => (names.forEach((name) => dismissed.add(name)), withdraw("unprinted")) },
  ];
  const count = waiting.length > 1 ? ` (1/${waiting.length})` : "";
  notify("unprinted", worded(words.unprinted, { text: excerpt }) + count, buttons, { lasts: true });
}

function noticeStale() {
  const stale = () => Object.keys(known.pieces).filter((key) => known.pieces[key].is_stale);
  if (!stale().length) return withdraw("stale");
  const run = () => {
    const keys = stale();
    showView("report");
    open(rewording(keys[(keys.indexOf(target?.key) + 1) % keys.length]));
    mark();
  };
  notify("stale", worded(words.stale, { count: stale().length }), [{ label: words.compare, run }], { lasts: true });
}

/** What a new preview knows. */
pane.addEventListener("described", ({ detail }) => {
  Object.assign(known, detail);
  withdraw("unprinted"); // or one with the same words would keep the buttons of another text
  noticeStale();
  noticeUnprinted();
  if (target && (isRewording() || target.kind === "after") && !pieceOf(target.key)) close();
  show(false);
});

onChange((cause) => {
  if (cause === "load") dismissed.clear();
  if (cause === "load" || (target?.kind === "comment" && !ownText(target.key))) close();
  show(cause === "history");
});
