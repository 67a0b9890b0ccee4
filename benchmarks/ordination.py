"""Factor analysis, CA, MCA and MDS beside their usual peers.

    python benchmarks/ordination.py [--prince PYTHON] [NAME ...]

PYTHON is an interpreter that has prince; R needs vegan. A peer that is missing is left out. Each side runs in its own
process on one thread, with its imports done and its table in memory. Times are the best CPU time of several runs, and
memory is the whole process's peak. Ours include checking the table, and every number that the peer returns.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform

DATA = Path(__file__).parents[1] / "tests/data"

PYTHON = """
import sys, time, pandas as pd
import {module}
x = pd.read_csv(sys.argv[1], index_col=0)
times = []
while len(times) < 2 or (sum(times[1:]) < 1.5 and len(times) < 200):
    start = time.process_time()
    {code}
    times.append(time.process_time() - start)
print(min(times), next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
R = """
x <- as.matrix(read.csv(commandArgs(TRUE)[1], row.names = 1, check.names = FALSE))
{setup}
timed <- function(count) sum(system.time(for (i in seq_len(count)) {code})[1:2]) / count
best <- timed(1)
if (best < 5) best <- min(replicate(3, timed(ceiling(0.3 / max(best, 0.003)))))
cat(best, gsub("[^0-9]", "", grep("VmHWM", readLines("/proc/self/status"), value = TRUE)))
"""


@dataclass(frozen=True)
class Race:
    name: str
    ours: str
    peer: str
    theirs: str
    setup: str = ""


def factor_race(count: int) -> Race:
    ours = f"r = statreport.fa(x, factors={count}, extraction='ml'); r.loadings, r.communalities, r.fit"
    return Race("fa, maximum likelihood", ours, "R factanal", f"factanal(x, {count})")


CA = Race(
    "ca",
    "r = statreport.ca(x); r.eigenvalues, r.row_coordinates, r.column_coordinates",
    "prince",
    "r = prince.CA(2).fit(x); r.eigenvalues_, r.row_coordinates(x), r.column_coordinates(x)",
)
MCA = Race(
    "mca",
    "r = statreport.mca(x); r.eigenvalues, r.coordinates, r.category_coordinates",
    "prince",
    "r = prince.MCA(2).fit(x); r.eigenvalues_, r.row_coordinates(x), r.column_coordinates(x)",
)
CLASSICAL = Race(
    "mds, classical",
    "r = statreport.mds(x, input='distances'); r.coordinates, r.eigenvalues",
    "R cmdscale",
    "cmdscale(d, 2, eig = TRUE)",
    "d <- as.dist(x)",
)
NONMETRIC = Race(
    "mds, nonmetric",
    "r = statreport.mds(x, input='distances', method='nonmetric'); r.coordinates, r.stress",
    "vegan monoMDS",
    "monoMDS(d, cmdscale(d, 2))",
    "suppressMessages(library(vegan)); d <- as.dist(x)",
)


def latent(cases: int, variables: int, factors: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    values = random.normal(size=(cases, factors)) @ random.normal(size=(factors, variables))
    return pd.DataFrame(values + 2 * random.normal(size=values.shape)).add_prefix("v")


def counts(rows: int, columns: int) -> pd.DataFrame:
    return np.exp(2 + latent(rows, columns, 3) / 4).round().astype(int)


def answers(cases: int, variables: int) -> pd.DataFrame:
    return latent(cases, variables, 3).apply(lambda column: pd.qcut(column, 5, list("abcde")))


def distances(objects: int) -> pd.DataFrame:
    names = [f"o{number}" for number in range(objects)]
    return pd.DataFrame(squareform(pdist(latent(objects, 20, 2), "cityblock")), names, names)


def races() -> list[tuple[Race, pd.DataFrame]]:
    roads, far = pd.read_csv(DATA / "eurodist.csv", index_col=0), distances(1000)
    return [
        (factor_race(5), pd.read_csv(DATA / "bfi.csv")),
        (factor_race(10), latent(10_000, 200, 10)),
        (CA, pd.read_csv(DATA / "smoke.csv", index_col=0)),
        (CA, counts(5000, 300)),
        (MCA, pd.read_csv(DATA / "farms.csv")),
        (MCA, answers(100_000, 20)),
        (CLASSICAL, roads),
        (CLASSICAL, far),
        (NONMETRIC, roads),
        (NONMETRIC, far),
    ]


def measured(*command: str | Path) -> tuple[float, float] | None:
    """Milliseconds and megabytes."""
    threads = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")
    try:
        run = subprocess.run(command, capture_output=True, text=True, env=os.environ | threads, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"Left out: {getattr(error, 'stderr', error)}"[-300:], file=sys.stderr)
        return None
    seconds, kilobytes = map(float, run.stdout.split()[-2:])
    return 1000 * seconds, kilobytes / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--prince", default=sys.executable)
    parser.add_argument("names", nargs="*", default=[""])
    options = parser.parse_args()
    print("| analysis | table | statreport | peer | its time | times faster | our memory | its memory |")
    print("| --- | --- | ---: | --- | ---: | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        data, script = Path(folder, "table.csv"), Path(folder, "peer.R")
        for race, frame in races():
            if not race.name.startswith(tuple(options.names)):
                continue
            frame.to_csv(data)
            ours = measured(sys.executable, "-c", PYTHON.format(module="statreport", code=race.ours), data)
            if race.peer == "prince":
                theirs = measured(options.prince, "-c", PYTHON.format(module="prince", code=race.theirs), data)
            else:
                script.write_text(R.format(setup=race.setup, code=race.theirs))
                theirs = measured("Rscript", script, data)
            if ours and theirs:
                print(
                    f"| {race.name} | {len(frame):,} x {frame.shape[1]:,} | {ours[0]:,.1f} ms | {race.peer} "
                    f"| {theirs[0]:,.1f} ms | {theirs[0] / ours[0]:.1f} | {ours[1]:.0f} MB | {theirs[1]:.0f} MB |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
