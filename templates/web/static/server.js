// Calls to the server, under this tab's secret.

import { settings } from "./dom.js";

/** A failure with a message for the user. */
export class Refusal extends Error {}

/** The names of the files that the server holds for this tab, by slot. */
export const uploads = {};

const GONE = 410;
const sent = new Map(); // by slot, how to send it again to a server that was restarted

async function send(method, path, { body, query, ...options } = {}) {
  const address = `${path}?${new URLSearchParams({ language: document.documentElement.lang, ...query })}`;
  return fetch(address, { method, body, headers: { "X-Tab": sessionStorage.tab ?? "" }, ...options });
}

async function call(method, path, options) {
  let response = await send(method, path, options);
  if (response.status === GONE) {
    await openTab();
    for (const again of sent.values()) await noteUploads(await send(...again));
    response = await send(method, path, options);
  }
  return checked(response);
}

async function checked(response) {
  if (!response.ok) throw new Refusal((await response.json()).message);
  return response;
}

async function noteUploads(response) {
  const answer = await (await checked(response)).json();
  Object.assign(uploads, { data: null, logo: null }, answer.uploads);
  return answer;
}

export async function openTab() {
  sessionStorage.tab = (await noteUploads(await send("POST", "/tab"))).tab;
}

export function closeTab() {
  send("DELETE", "/tab", { keepalive: true }).catch(() => {});
}

export async function upload(slot, file, signal) {
  const limit = settings.limits[slot];
  if (file.size > limit.bytes) throw new Refusal(limit.refusal);
  await file.slice(0, 1).arrayBuffer().catch(() => Promise.reject(new Refusal(settings.unreadable))); // a folder
  await put(slot, `/upload/${slot}`, { body: file, query: { name: file.name } }, signal);
}

export const takeExample = (name, signal) => put("data", `/example/${encodeURIComponent(name)}`, {}, signal);

async function put(slot, path, options, signal) {
  sent.delete(slot);
  await noteUploads(await call("PUT", path, { ...options, signal }));
  sent.set(slot, ["PUT", path, options]);
}

export async function discard(slot) {
  sent.delete(slot);
  await noteUploads(await call("DELETE", `/upload/${slot}`));
}

/** Start a job, and yield its events as they come. */
export async function* work(product, form, signal) {
  const response = await call("POST", `/work/${product}`, { body: JSON.stringify(form), signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

export const stopWork = () => send("DELETE", "/work").catch(() => {});
