// Every change goes to the server's disk at once. The other end is statreport/web/keeping.py.

import { find, same, settings } from "./dom.js";
import { notify, withdraw } from "./notices.js";
import { Refusal, ask, opened } from "./server.js";
import { blank, change, current, history, load, onChange } from "./state.js";

const RETRY_MS = 3000;
const LARGEST_KEEPALIVE = 60_000; // bytes; browsers refuse more from a page that is closing
const page = crypto.randomUUID();
let changes = 0;
let seen, kept; // the revision and the state that the server is known to have
let saving = null;
let failure = null;
let retry;

const isUnsaved = () => Boolean(opened.id) && current() !== kept;

/** Without the server's key, the start screen lists only the work that this browser has made. */
export const ownIds = () => JSON.parse(localStorage.ownIds ?? "[]");

function setId(id) {
  sessionStorage.work = opened.id = id;
  if (id.startsWith("g")) localStorage.ownIds = JSON.stringify([...new Set([...ownIds(), id])]);
}

function message(extra = {}) {
  return { work: current(), revision: { page, change: ++changes }, seen, ...extra };
}

async function saveAll() {
  try {
    while (isUnsaved()) {
      const sent = message();
      const { id } = await ask("PUT", "/kept", { body: JSON.stringify(sent) });
      [seen, kept] = [sent.revision, sent.work];
      if (id !== opened.id) notify("other tab", settings.savedAsCopy);
      setId(id);
    }
    failure = null;
    withdraw("unsaved");
  } catch (error) {
    failure = error;
    const reason = error instanceof Refusal ? error.message : settings.savingWaits;
    notify("unsaved", `${settings.notSaved} ${reason}`, [], { lasts: true });
    clearTimeout(retry);
    retry = setTimeout(save, RETRY_MS);
  }
  find("#saved").textContent = failure ? settings.unsavedMark : settings.savedMark;
  find("#saved").classList.toggle("error", Boolean(failure));
}

/** Resolves when all is saved, or saving has failed. */
export const save = () => (saving ??= saveAll().finally(() => (saving = null)));

/** Open a piece of work: a kept one by its id, a new one with its first state, or with "" none. */
export async function open(id, first = null) {
  await save();
  if (isUnsaved() && !confirm(settings.leaveUnsaved)) return;
  const stored = id && !first ? await ask("GET", "/kept", { id }) : {};
  [seen, kept] = [stored.revision, stored.work];
  setId(id);
  const earlier = JSON.parse(sessionStorage.history ?? "{}");
  sessionStorage.removeItem("history");
  load(kept ?? first ?? blank(), earlier.id === id && earlier.pages.includes(seen?.page) ? earlier : undefined);
}

/** Go on in a copy that has this state, and leave the open work as it is. */
export async function branch(work) {
  await save();
  await open((await ask("PUT", "/kept", { body: JSON.stringify(message({ work, as_copy: true })) })).id);
}

/** Coming back to this tab, catch up with what another has done to the same work. */
async function catchUp() {
  if (!opened.id || isUnsaved() || document.hidden) return;
  const [id, before] = [opened.id, current()];
  const stored = await ask("GET", "/kept").catch(() => null);
  if (!stored || id !== opened.id || before !== current() || stored.revision.page === page) return;
  if (same(stored.revision, seen)) return;
  seen = stored.revision;
  change((draft) => Object.assign(draft, stored.work));
  kept = current();
  if (kept !== before) notify("other tab", settings.caughtUp);
}

onChange(() => queueMicrotask(save)); // later, so that `catchUp` has marked its state as kept
window.addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", catchUp);

window.addEventListener("beforeunload", (event) => {
  if (isUnsaved() && (failure || new Blob([JSON.stringify(current())]).size > LARGEST_KEEPALIVE)) event.preventDefault();
});
window.addEventListener("pagehide", () => {
  if (isUnsaved()) ask("PUT", "/kept", { body: JSON.stringify(message()), keepalive: true }).catch(() => {});
  try {
    sessionStorage.history = JSON.stringify({ id: opened.id, pages: [page, seen?.page], ...history() }); // for a reload
  } catch {
    sessionStorage.removeItem("history"); // too long for the browser's store
  }
});
