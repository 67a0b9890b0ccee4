"""Drop a file on the unpacked Windows folder's launcher, under Wine, and download its report in this system's Chromium.

usage: python tools/wine_page.py FOLDER      as tools/wine_tests.sh calls it, with Wine's settings made
"""

import re
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import docx
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

EXAMPLE = Path(__file__).parents[1] / "examples" / "countries1979.csv"
PATIENCE = 300_000  # ms; Python starts slowly under Wine


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def downloads(address, *buttons):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(locale="en-GB")
        page.set_default_timeout(PATIENCE)
        page.goto(address)
        page.frame_locator("iframe:not(.loading)").get_by_text("Key findings").first.wait_for()
        for button in buttons:
            with page.expect_download() as started:
                page.locator(".downloads").get_by_role("button", name=button).click()
            yield started.value.path().read_bytes()


def check(folder):
    data = Path(shutil.copy(EXAMPLE, folder / "země 1979.csv"))
    launch = ["wine", "cmd", "/c", "call", windows_path(folder / "statreport" / "statreport.cmd"), windows_path(data)]
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    server = subprocess.Popen(launch, **streams, cwd=folder, text=True, errors="replace")
    try:
        said = ""
        while not (found := re.search(r"http://127\.0\.0\.1:\S+", said)):
            said += server.stdout.readline() or sys.exit(f"The page didn't start:\n{said}")
        pdf, word = downloads(found[0], "PDF", "Word")
    finally:
        subprocess.run(["wineserver", "-k"], check=True)
    (folder / "report.pdf").write_bytes(pdf)
    (folder / "report.docx").write_bytes(word)
    assert "Turecko" in PdfReader(BytesIO(pdf)).pages[0].extract_text()
    assert any("země 1979.csv" in paragraph.text for paragraph in docx.Document(BytesIO(word)).paragraphs)
    print("The Windows folder serves the page, and writes PDF and Word.")


if __name__ == "__main__":
    check(Path(sys.argv[1]).absolute())
