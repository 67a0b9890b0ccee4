"""Times the page's preview after a changed option or an edited text, against the HTML command.

python benchmarks/web.py [RUNS]

The goal is at most half the command's time. Each run has a new server, so no change finds its pictures already drawn
by an earlier run. The preview is timed from the change until Chromium shows the new report. After a text, that
includes the pause for which the page waits in case the typing goes on.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from measuring import EXAMPLES, STATREPORT, print_row, run_once, survey_table
from playwright.sync_api import sync_playwright

OPTIONS = {"title": "Employment", "linkage": "average", "components": "4", "matrix": "covariance", "transform": "rank"}

_CHANGE = """([selector, value, event]) => new Promise((resolve) => {
  const started = performance.now();
  new MutationObserver((changes) => {
    if (changes.some((change) => change.removedNodes.length)) resolve((performance.now() - started) / 1000);
  }).observe(document.querySelector("#report"), { childList: true });
  const control = document.querySelector(selector);
  control.value = value;
  control.dispatchEvent(new Event(event, { bubbles: true }));
})"""


def option_seconds(page, name, value):
    """From the default report, to which the page is then put back."""
    field = f"[data-option={name}] .control"
    default = page.locator(field).input_value()
    seconds = page.evaluate(_CHANGE, [field, value, "change"])
    page.evaluate(_CHANGE, [field, default, "change"])
    return seconds


def text_seconds(page):
    page.frame_locator("iframe:not(.loading)").locator("main p.editable").first.click()
    page.wait_for_selector("#editor-text")
    return page.evaluate(_CHANGE, ["#editor-text", "In my own words.", "input"])


def preview_seconds(browser, data, folder):
    command, environment = [*STATREPORT, "serve", data, "--no-browser"], os.environ | {"STATREPORT_DATA_DIR": folder}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            with browser.new_page(locale="en") as page:
                page.goto(server.stdout.readline().split()[-1])
                page.wait_for_selector("iframe:not(.loading)")
                return [*(option_seconds(page, *change) for change in OPTIONS.items()), text_seconds(page)]
        finally:
            server.terminate()


def main(runs=3):
    print(f"Seconds, the median of {runs} runs, and in brackets the ratio to the command with default options.\n")
    print_row("data", "HTML command", *(f"`--{name}`" for name in OPTIONS), "a reworded text", header=True)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tables = {"26 x 9": EXAMPLES / "countries1979.csv"}
        tables |= {f"survey, {cases:,} x 15": survey_table(Path(folder), cases) for cases in (200, 2000)}
        for name, data in tables.items():
            whole = [*STATREPORT, data, "-o", "report.html"]
            rounds = [[run_once(whole, folder)[0], *preview_seconds(browser, data, folder)] for _ in range(int(runs))]
            command, *previews = map(median, zip(*rounds, strict=True))
            print_row(name, f"{command:.2f}", *(f"{seconds:.2f} ({seconds / command:.2f})" for seconds in previews))


if __name__ == "__main__":
    main(*sys.argv[1:])
