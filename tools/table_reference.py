"""Write the manual's lists of tables, between the marks <!-- tables: NAME --> and <!-- /tables -->.

usage: python tools/table_reference.py

An analysis is run on each sample in tests/samples/NAME.toml: a data file and options. The tests take the first.
"""

import re
import tomllib
from contextlib import suppress
from pathlib import Path

import statreport as sr
from statreport.analyses import analysis
from statreport.core.errors import NotComputableError

ROOT = Path(__file__).parents[1]
PAGES = sorted((ROOT / "docs").glob("*.md"))
MARKED = re.compile(r"(?<=<!-- tables: )(\w+) -->\n.*?(?=<!-- /tables -->)", re.DOTALL)


def samples(name):
    """Pairs of a data file and options. An analysis with no samples of its own gets a plain table of numbers."""
    own = ROOT / "tests" / "samples" / f"{name}.toml"
    for options in tomllib.loads(own.read_text("utf-8"))["sample"] if own.exists() else [{"file": "usarrests.csv"}]:
        places = [ROOT / folder / options["file"] for folder in ("examples", "tests/data")]
        yield next(filter(Path.exists, places)), {key: value for key, value in options.items() if key != "file"}


def described(keys, names, corner, data, words):
    """Fixed keys with what is printed for them, and one phrase for all the keys that depend on the data."""
    if keys.dtype.kind == "i":
        return ["cases" if str(corner) == "Case" else "1, 2, …"]
    if list(keys) == ["value"]:
        return ["one"]
    found = []
    for key in keys:
        if key in data.variables or key in data.cases:
            found.append("variables" if key in data.variables else "cases")
        elif words & {key, *re.split(r" = |: | - ", str(key))}:
            found.append("names from the data")
        elif numbered := re.fullmatch(r"(\w*[A-Z])\d+(\w*)", str(key)):
            found.append(f"`{numbered[1]}1{numbered[2]}`, …")
        else:
            printed = str(names.get(key, key))
            is_plain = printed.lower() in (key, str(key).replace("_", " "))
            found.append(f"`{key}`" if is_plain else f"`{key}` ({printed})")
    return found


def listing(name):
    found = {table: ({}, {}, {}) for table in analysis(name).presentation.tables.TABLES}
    for path, options in samples(name):
        (chapter,) = sr.Report(getattr(sr, name)(path, **options)).document.chapters
        data, words = chapter.result.dataset, set(re.split(r'[,;"\n]+', path.read_text("utf-8")))
        for key, (titles, rows, columns) in found.items():
            with suppress(NotComputableError):
                if table := chapter.table(key):
                    titles.setdefault(0, str(table.title))
                    rows |= dict.fromkeys(described(table.frame.index, {}, table.corner, data, words))
                    columns |= dict.fromkeys(described(table.frame.columns, table.headers, "", data, words))
    lines = [f"| `{name}.` | title | rows | columns |", "| --- | --- | --- | --- |"]
    for key, (titles, rows, columns) in found.items():
        cells = [f"`{key}`", titles.get(0, ""), ", ".join(rows), ", ".join(columns)]
        lines.append("| " + " | ".join(cell.replace("|", "\\|") or "–" for cell in cells) + " |")
    return "\n".join(lines)


def current(page):
    return MARKED.sub(lambda mark: f"{mark[1]} -->\n{listing(mark[1])}\n", page.read_text("utf-8"))


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(current(page), "utf-8")
