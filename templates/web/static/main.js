// Puts the page together. Each module listens to the state by itself.

import "./steps.js";
import "./files.js";
import "./picker.js";
import "./directions.js";
import "./undo.js";
import "./editor.js";
import { findAll } from "./dom.js";
import { enqueue } from "./jobs.js";
import { closeTab } from "./server.js";
import { begin } from "./start.js";
import { blank, load } from "./state.js";

const SECONDS_IN_YEAR = 365 * 24 * 3600;

// A cookie, unlike the browser's other stores, also reaches the page when it has another port.
for (const link of findAll(".languages a")) {
  link.onclick = () => void (document.cookie = `statreport-language=${link.lang}; max-age=${SECONDS_IN_YEAR}; samesite=lax`);
}

load(blank());
enqueue({ label: "", run: begin });
window.addEventListener("hashchange", () => enqueue({ label: "", run: begin }));
window.addEventListener("pagehide", closeTab);
