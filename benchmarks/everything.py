"""Every analysis and format, through the command and through Python, at a usual size and at ten times that.

python benchmarks/everything.py [ROUNDS]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from measuring import EXAMPLES, STATREPORT, grouped_table, medians, print_row

from statreport.analyses import NAMES
from statreport.formats import SUFFIXES

SIZES, VARIABLES = (200, 2000), 12
PCA_FEATURES = [
    *(f"--robust {method}" for method in ("robpca", "rapca", "mcd", "bacon", "trim")),
    *("--bootstrap 200", "--compare", "--biplot", "--view-3d 1-3", "--transform rank", "--supplementary 1-3"),
    *("--matrix uncentered", "--explain"),
]
REQUIRED = {"regression": {"response": "x0"}, "rank": {"destimulants": "none"}, "canonical": {"second": "1-4"}}
TWO_REPORTS = """
import json, sys, time
for _ in range(2):
    started = time.perf_counter()
    import statreport as sr
    made = getattr(sr, sys.argv[1])(sys.argv[2], **json.loads(sys.argv[4]))
    (made if sys.argv[1] == "explore" else sr.Report(made)).save(sys.argv[3])
    print(time.perf_counter() - started)
"""


def table_for(name, folder, cases):
    path = grouped_table(folder, cases, VARIABLES, known=name in ("compare", "discriminant", "famd"))
    if name not in ("ca", "mca"):
        return path
    values = pd.read_csv(path)
    changed = values.abs().round() + 1 if name == "ca" else values.apply(pd.qcut, q=3, labels=["low", "mid", "high"])
    changed.to_csv(path := path.with_stem(f"{name}{cases}"), index=False)
    return path


def in_python(name, data, output):
    """The seconds of a first report in a fresh process, imports included, and of a second one."""
    options = json.dumps(REQUIRED.get(name, {}))
    run = subprocess.run(
        [sys.executable, "-c", TWO_REPORTS, name, data, output, options], capture_output=True, check=True
    )
    return [float(line) for line in run.stdout.split()]


def main(folder, rounds):
    print_row(
        "analysis", "format", *(f"{way}, {n:,} cases" for n in SIZES for way in ("command", "Python")), header=True
    )
    for name, suffix in [*((name, ".html") for name in NAMES), *(("explore", suffix) for suffix in SUFFIXES)]:
        cells, output = [], Path(folder, f"out{suffix}")
        for cases in SIZES:
            data = table_for(name, folder, cases)
            command = [*STATREPORT, *([] if name == "explore" else [name]), data, "-o", output]
            command += [f"--{key}={value}" for key, value in REQUIRED.get(name, {}).items()]
            ((seconds, megabytes),) = medians([command], folder, rounds)
            cells += [
                f"{seconds:.2f} s, {megabytes:.0f} MB",
                "{:.2f} s, then {:.2f}".format(*in_python(name, data, output)),
            ]
        print_row(name, suffix, *cells)

    print()
    plain = [*STATREPORT, grouped_table(folder, 500, 20), "-o", "out.html"]
    base, *others = medians([plain, *([*plain, *feature.split()] for feature in PCA_FEATURES)], folder, rounds)
    print_row("option", f"added to the {base[0]:.2f} s of the HTML report on 500 x 20", header=True)
    for feature, (seconds, _megabytes) in zip(PCA_FEATURES, others, strict=True):
        print_row(f"`{feature}`", f"{seconds / base[0] - 1:+.0%}")

    print(f"\n--help: {medians([[*STATREPORT, '--help']], folder, rounds)[0][0]:.2f} s")
    first, second = in_python("explore", EXAMPLES / "countries1979.csv", Path(folder, "out.html"))
    print(f"The countries in Python: {first:.2f} s, then {second:.2f} s")


with tempfile.TemporaryDirectory() as scratch:
    main(scratch, int(sys.argv[1]) if sys.argv[1:] else 3)
