"""Times Word and XLSX against HTML, each as a whole command. The goal is at most twice the HTML's time.

python benchmarks/formats.py [RUNS]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

EXAMPLES = Path(__file__).parents[1] / "examples"
SUFFIXES = ("html", "docx", "xlsx")


def generated(folder: Path, cases: int, variables: int) -> Path:
    random = np.random.default_rng(0)
    values = random.normal(size=(cases, 3)) @ random.normal(size=(3, variables)) + random.normal(
        size=(cases, variables)
    )
    path = folder / f"{cases}x{variables}.csv"
    pd.DataFrame(values).add_prefix("v").to_csv(path, index=False, float_format="%.4f")
    return path


def seconds(arguments: list[object], output: Path) -> tuple[float, float]:
    """Wall time, and the CPU time of all processes (which Windows doesn't report)."""
    before, started = os.times(), time.perf_counter()
    command = [sys.executable, "-m", "statreport", *map(str, arguments), "-o", str(output)]
    subprocess.run(command, check=True, capture_output=True)
    wall, after = time.perf_counter() - started, os.times()
    return wall, after.children_user + after.children_system - before.children_user - before.children_system


def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        countries = EXAMPLES / "countries1979.csv"
        jobs: dict[str, list[object]] = {
            "26 x 9": [countries],
            "26 x 9, `--detail full --explain`": [countries, "--detail", "full", "--explain"],
            "150 x 4": [EXAMPLES / "iris.csv"],
            "1,000 x 20": [generated(folder, 1000, 20)],
            "100,000 x 20": [generated(folder, 100_000, 20)],
        }
        print(f"Seconds of wall time (CPU time), the least of {runs} runs.\n")
        print("| whole exploration | HTML | Word | XLSX | Word / HTML | XLSX / HTML |\n" + "| --- " * 6 + "|")
        for job, arguments in jobs.items():
            rounds = [[seconds(arguments, folder / f"report.{suffix}") for suffix in SUFFIXES] for _ in range(runs)]
            best = np.min(rounds, axis=0)
            cells = [f"{wall:.2f} ({cpu:.2f})" for wall, cpu in [*best, *(best[1:] / best[0])]]
            print(f"| {job} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
