// The start screen: for new work, with the list of what is kept; or for other data in the open work.

import { actions, element, find, findAll, settings, worded } from "./dom.js";
import { enqueue, stopAll } from "./jobs.js";
import { open, ownIds } from "./keeping.js";
import { notify } from "./notices.js";
import { ask, closeTab, opened } from "./server.js";
import { current, onChange } from "./state.js";

const body = document.body;
const when = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
const titleOf = (analysis) => findAll("#analyses .card").find((card) => card.value === analysis)?.firstChild.textContent;

function entry({ id, saved, title, data, analyses }) {
  const name = title || data;
  const facts = [when.format(saved * 1000), title && data, [...new Set(analyses.map(titleOf))].join(", ")];
  const card = element(
    "button",
    { type: "button", className: "card", onclick: () => enqueue({ label: "", run: () => open(id) }) },
    element("b", {}, name),
    element("small", {}, facts.filter(Boolean).join(" · ")),
  );
  const remove = () => {
    if (!confirm(worded(settings.confirmDelete, { name }))) return;
    closeTab();
    enqueue({ label: "", run: () => ask("DELETE", "/kept", { id }).finally(showRecent) });
  };
  const ariaLabel = `${settings.delete}: ${name}`;
  return element("li", {}, card, element("button", { type: "button", className: "quiet", ariaLabel, onclick: remove }, settings.delete));
}

async function showRecent() {
  const answer = await ask("POST", "/recent", { body: JSON.stringify({ ids: ownIds() }) });
  find("#recent ul").replaceChildren(...answer.recent.map(entry));
  find("#recent").hidden = !answer.recent.length;
  find("#guest").hidden = answer.owner;
  return answer;
}

export async function openWithNotes({ id, notes = [] }) {
  await open(id);
  for (const note of notes) notify(note, note);
}

/** The address's own part holds the server's key, and `open` if the command was given a file. */
export async function begin() {
  const asked = new URLSearchParams(location.hash.slice(1));
  if (asked.has("key")) localStorage.serverKey = asked.get("key");
  history.replaceState(null, "", location.pathname + location.search);
  const { given } = await showRecent();
  const wanted = asked.has("open") && given.id ? given : { id: sessionStorage.work };
  sessionStorage.removeItem("work"); // or a deleted one would be tried at each reload
  if (wanted.id) await openWithNotes(wanted);
}

let shownData;

onChange((cause) => {
  const { data, report } = current();
  document.title = data ? `${report.title ?? data.name} – statreport` : "statreport";
  find("#data-name").textContent = data?.name;
  find("#wanted").textContent = data && worded(data.id ? settings.replacing : settings.awaited, data);
  body.dataset.open = data ? (data.id ? "work" : "recipe") : "nothing";
  if (cause === "load" || data?.id !== shownData) body.dataset.screen = data?.id ? "work" : "start";
  shownData = data?.id;
});

Object.assign(actions, {
  "my-work": () => {
    stopAll();
    enqueue({ label: "", run: () => open("").then(showRecent).then(() => find("[data-action=choose-data]").focus()) });
  },
  "show-start": () => {
    body.dataset.screen = "start";
    find("[data-action=choose-data]").focus();
  },
  "show-work": () => {
    body.dataset.screen = "work";
    find("[data-action=show-start]").focus();
  },
});

window.addEventListener("focus", () => opened.id || showRecent().catch(() => {}));
