"""Times the page's preview of the countries after a changed option, against the HTML command with that option.

python benchmarks/web.py [RUNS]

The goal is at most half the command's time. Each run has a new server, so no change finds its pictures already drawn
by an earlier run. The preview is timed from the change of the field until Chromium shows the new report.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

COUNTRIES = Path(__file__).parents[1] / "examples" / "countries1979.csv"
STATREPORT = [sys.executable, "-m", "statreport"]
CHANGES = {"title": "Employment", "linkage": "average", "components": "4", "matrix": "covariance", "transform": "rank"}

_CHANGE = """([name, value]) => new Promise((resolve) => {
  const started = performance.now();
  const pane = document.querySelector("#report");
  new MutationObserver((changes) => {
    if (changes.some((change) => change.removedNodes.length)) resolve((performance.now() - started) / 1000);
  }).observe(pane, { childList: true });
  const control = document.querySelector(`[name=${name}]`);
  control.value = value;
  control.dispatchEvent(new Event("change", { bubbles: true }));
})"""


def command_seconds(name: str, value: str, output: Path) -> float:
    started = time.perf_counter()
    subprocess.run([*STATREPORT, COUNTRIES, f"--{name}", value, "-o", output], check=True, capture_output=True)
    return time.perf_counter() - started


def change_seconds(page: Page, name: str, value: str) -> float:
    """From the default report, to which the page is then put back."""
    default = page.locator(f"[name={name}]").input_value()
    seconds: float = page.evaluate(_CHANGE, [name, value])
    page.evaluate(_CHANGE, [name, default])
    return seconds


def preview_seconds(browser: Browser, folder: str) -> list[float]:
    command, environment = [*STATREPORT, "serve", "--no-browser"], os.environ | {"STATREPORT_DATA_DIR": folder}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stdout
            page = browser.new_page(locale="en")
            page.goto(server.stdout.readline().split()[-1])
            page.click(f"[value='{COUNTRIES.name}']")
            page.wait_for_selector("iframe:not(.loading)")
            times = [change_seconds(page, name, value) for name, value in CHANGES.items()]
            page.close()
            return times
        finally:
            server.terminate()


def main(runs: int) -> None:
    previews, commands = [], []
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _run in range(runs):
            previews.append(preview_seconds(browser, folder))
            commands.append([command_seconds(*change, Path(folder, "report.html")) for change in CHANGES.items()])
    print(f"Seconds of wall time, the least of {runs} runs.\n")
    print("| changed option | preview | HTML command | ratio |\n" + "| --- " * 4 + "|")
    for index, (name, value) in enumerate(CHANGES.items()):
        preview, command = (min(run[index] for run in times) for times in (previews, commands))
        print(f"| `--{name} {value}` | {preview:.2f} | {command:.2f} | {preview / command:.2f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
