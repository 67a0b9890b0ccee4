// The report's frame. A new one loads unseen and opens at the old one's place, so a change doesn't lose the reader.

import { find, findAll } from "./dom.js";

const pane = find("#report");
let place = null;

export function showPreview(address) {
  find("iframe.loading", pane)?.remove();
  const frame = document.createElement("iframe");
  Object.assign(frame, { src: address, title: pane.dataset.title, className: "loading", allow: "clipboard-write *" });
  pane.append(frame);
}

export function clearPreview() {
  for (const frame of findAll("iframe", pane)) frame.remove();
  find("#advice").hidden = true;
  place = null;
}

export const hasPreview = () => Boolean(find("iframe", pane));
export const markStale = (stale) => pane.classList.toggle("stale", stale);

// The other end is templates/web/frame.js.
window.addEventListener("message", ({ source, data }) => {
  const frame = findAll("iframe", pane).find((each) => each.contentWindow === source);
  if (!frame) return;
  if (data.kind === "loaded") source.postMessage(place, "*");
  if (data.kind === "scrolled" && !frame.className) place = data.detail;
  if (data.kind === "dropped") pane.dispatchEvent(new CustomEvent("dropped", { detail: data.detail }));
  if (data.kind === "placed") {
    for (const other of findAll("iframe", pane)) if (other !== frame && !other.className) other.remove();
    frame.className = "";
  }
});
