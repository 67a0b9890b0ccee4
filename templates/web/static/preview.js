// The report's frame. A new one loads unseen and opens at the old one's place, so a change doesn't lose the reader.

import { element, find, findAll } from "./dom.js";

const pane = find("#report");
let place = null;

const raise = (kind, detail) => pane.dispatchEvent(new CustomEvent(kind, { detail }));

/** `editing` says what can be edited in it. */
export function showPreview(address, editing) {
  raise("described", editing);
  find("iframe.loading", pane)?.remove();
  pane.append(element("iframe", { src: address, title: pane.dataset.title, className: "loading", allow: "clipboard-write *" }));
}

export function clearPreview() {
  for (const frame of findAll("iframe", pane)) frame.remove();
  find("#advice").hidden = true;
  place = null;
  raise("described", { pieces: {}, unprinted: [], namable: {} });
}

export const hasPreview = () => Boolean(find("iframe", pane));
export const tellPreview = (kind, detail) => find("iframe:not(.loading)", pane)?.contentWindow.postMessage({ kind, detail }, "*");
export const markStale = (stale) => pane.classList.toggle("stale", stale);

// The other ends are templates/web/frame.js and frame-tools.js.
window.addEventListener("message", ({ source, data }) => {
  const frame = findAll("iframe", pane).find((each) => each.contentWindow === source);
  if (!frame) return;
  if (data.kind === "loaded") source.postMessage({ kind: "place", detail: place }, "*");
  if (data.kind === "scrolled" && !frame.className) place = data.detail;
  if (["dropped", "pointed", "history"].includes(data.kind)) raise(data.kind, data.detail);
  if (data.kind === "placed") {
    const hasFocus = document.activeElement?.matches("#report iframe");
    for (const other of findAll("iframe", pane)) if (other !== frame && !other.className) other.remove();
    frame.className = "";
    if (hasFocus) frame.focus();
    raise("placed", hasFocus);
  }
});
