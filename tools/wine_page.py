"""Drop a file on the unpacked Windows folder's launcher, under Wine, and fetch a report from its page.

usage: python tools/wine_page.py FOLDER      as tools/wine_tests.sh calls it, with Wine's settings made
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import Request, urlopen

EXAMPLE = Path(__file__).parents[1] / "examples" / "countries1979.csv"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def check(folder):
    data = Path(shutil.copy(EXAMPLE, folder / "země 1979.csv"))
    launch = ["wine", "cmd", "/c", "call", windows_path(folder / "statreport" / "statreport.cmd"), windows_path(data)]
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    server = subprocess.Popen(launch, **streams, cwd=folder, text=True, errors="replace")
    try:
        said = ""
        while not (found := re.search(r"http://127\.0\.0\.1:\d+", said)):
            said += server.stdout.readline() or sys.exit(f"The page didn't start:\n{said}")
        for form, start in (("pdf", b"%PDF"), ("docx", b"PK")):
            content = report(found[0], data, form)
            assert content.startswith(start), form
            (folder / f"report.{form}").write_bytes(content)
    finally:
        subprocess.run(["wineserver", "-k"], check=True)
    print("The Windows folder serves the page, and writes PDF and Word.")


def report(address, data, form):
    def call(method, path, body=b"", tab=""):
        with urlopen(Request(address + path, body or None, {"X-Tab": tab}, method=method), timeout=300) as answer:
            return answer.read()

    tab = json.loads(call("POST", "/tab"))["tab"]
    call("PUT", "/upload/data?name=data.csv", data.read_bytes(), tab)
    outcome = json.loads(call("POST", f"/work/{form}?language=cs", b"{}", tab).splitlines()[-1])
    assert outcome["kind"] == "done", outcome
    return call("GET", outcome["address"])


if __name__ == "__main__":
    check(Path(sys.argv[1]).absolute())
