// Calls to the server, with the secrets of this tab, of its work, and of the user who started the server.

import { settings } from "./dom.js";

/** A failure with a message for the user. */
export class Refusal extends Error {}

/** The id of the open piece of work, or "". */
export const opened = { id: "" };

const GONE = 410;
let tab = "";

function send(method, path, { body, query, id = opened.id, ...options } = {}) {
  const address = `${path}?${new URLSearchParams({ language: document.documentElement.lang, ...query })}`;
  const headers = { "X-Tab": tab, "X-Work": id, "X-Key": localStorage.serverKey ?? "" };
  return fetch(address, { method, body, headers, ...options });
}

async function call(method, path, options) {
  let response = await send(method, path, options);
  if (response.status === GONE) {
    tab = (await ask("POST", "/tab")).tab;
    response = await send(method, path, options);
  }
  if (!response.ok) throw new Refusal((await response.json()).message);
  return response;
}

export const ask = async (method, path, options) => (await call(method, path, options)).json();

/** The server drops this tab's reports, and its data from memory. */
export function closeTab() {
  if (tab) send("DELETE", "/tab", { keepalive: true }).catch(() => {});
  tab = "";
}

export async function upload(slot, file, signal) {
  const limit = settings.limits[slot];
  if (file.size > limit.bytes) throw new Refusal(limit.refusal);
  await file.slice(0, 1).arrayBuffer().catch(() => Promise.reject(new Refusal(settings.unreadable))); // a folder
  return ask("PUT", `/upload/${slot}`, { body: file, query: { name: file.name }, signal });
}

/** Start a job, and yield its events as they come. */
export async function* events(product, work, signal) {
  const response = await call("POST", `/work/${product}`, { body: JSON.stringify(work), signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

export const stopWork = () => send("DELETE", "/work").catch(() => {});
