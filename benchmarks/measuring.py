"""Test tables, and the time and memory of whole processes. For Linux and macOS."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

EXAMPLES = Path(__file__).parents[1] / "examples"
STATREPORT = [sys.executable, "-m", "statreport"]
_RSS_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def grouped_table(folder, cases, variables, seed=0, known=False):
    """A CSV file of five groups that differ along four hidden factors, with noise on top. `known` adds their column."""
    path = Path(folder, f"groups-{cases}x{variables}-{seed}{'-known' * known}.csv")
    if not path.exists():
        random = np.random.default_rng(seed)
        centres, pattern = random.normal(scale=3, size=(5, 4)), random.normal(size=(4, variables))
        step = max(1_000_000 // variables, 1)
        with path.open("w") as file:
            file.write(",".join(f"x{number}" for number in range(variables)) + ",group" * known + "\n")
            for size in np.diff([*range(0, cases, step), cases]):
                groups = random.choice(len(centres), size)
                columns = [random.normal(random.normal(centres[groups]) @ pattern), *[groups] * known]
                np.savetxt(file, np.column_stack(columns), fmt=["%.4f"] * variables + ["g%d"] * known, delimiter=",")
    return path


def survey_table(folder, cases):
    """A CSV file of named respondents: twelve scores from 1 to 7 with a few gaps, an income, and two categories."""
    import pandas as pd

    random = np.random.default_rng(cases)
    traits = random.normal(size=(cases, 3)).repeat(4, axis=1)
    scores = np.clip(np.round(4 + traits + random.normal(size=traits.shape)), 1, 7)
    frame = pd.DataFrame(np.where(random.random(scores.shape) < 0.003, np.nan, scores)).add_prefix("question ")
    frame["income"] = random.lognormal(10, 0.5, cases).round()
    frame["region"], frame["sex"] = random.choice(list("NESW"), cases), random.choice(["man", "woman"], cases)
    path = Path(folder, f"survey-{cases}.csv")
    frame.set_axis([f"respondent {number}" for number in range(cases)]).to_csv(path, index_label="name")
    return path


def run_once(command, folder):
    """Seconds, and the peak megabytes of the largest process."""
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
        _pid, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise SystemExit(f"{command} failed:\n{errors.read().decode()}")
    return seconds, usage.ru_maxrss / _RSS_PER_MEGABYTE


def medians(commands, folder, rounds):
    """Seconds and megabytes for each command. They take turns, so that a busy moment slows them alike."""
    runs = [[run_once(command, folder) for command in commands] for _round in range(rounds)]
    return [tuple(map(statistics.median, zip(*own, strict=True))) for own in zip(*runs, strict=True)]


def print_row(*cells, header=False):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    if header:
        print_row(*["---"] * len(cells))
