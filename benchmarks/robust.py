"""Robust PCA and outlier detection beside R's rrcov and robustbase. Needs Rscript with both packages.

Run it as `python benchmarks/robust.py`. Times are CPU time on one thread, the best of several runs, without start-up.
"""

import os
import subprocess
import tempfile
import time
import tracemalloc
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

import statreport as sr
from statreport.analyses.outliers import ANALYSIS
from statreport.numerics.robust_pca import robust_components

RUNS = 3
PEERS = {
    "robpca": "PcaHubert(x, k = 5)",
    "rapca": 'PcaProj(x, k = 5, method = "qn", update = FALSE)',
    "mcd": "covMcd(x)",
    "bacon": "covMcd(x, nsamp = 'deterministic')",
    "trim": "covMcd(x, alpha = 0.7, nsamp = 'deterministic')",
    "mve": "CovMve(x)",
    "s": "CovSest(x)",
    "m": "MASS::cov.trob(x, tol = 1e-8, maxit = 1000)",
}
R_TIMER = """
suppressMessages({{library(rrcov); library(robustbase)}})
x <- as.matrix(read.table(commandArgs(TRUE)[1]))
cat(min(replicate({runs}, sum(system.time(for (i in 1:3) {call})[1:2]))) / 3)
"""


def contaminated(cases, variables):
    random = np.random.default_rng(0)
    table = random.normal(size=(cases, variables))
    table += random.normal(size=(cases, 5)) @ random.normal(size=(5, variables))
    table[: cases // 20] += 6 * random.normal(size=variables)
    return table


def best_time(function, *arguments, **keywords):
    times = []
    for _run in range(RUNS):
        start = time.process_time()
        function(*arguments, **keywords)
        times.append(time.process_time() - start)
    return min(times)


def r_time(call, path):
    script = R_TIMER.format(call=call, runs=RUNS)
    return float(subprocess.run(["Rscript", "-e", script, path], capture_output=True, text=True, check=True).stdout)


def main():
    table = contaminated(500, 20)
    names = [f"v{index}" for index in range(20)]
    print("| 500 x 20 | statreport | R | R's call | ratio |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(path := Path(folder) / "table.txt", table)
        for method, call in PEERS.items():
            ours = best_time(
                robust_components, table, names, method, components=5, standardize=False, weights=None, seed=0
            )
            theirs = r_time(call, path)
            print(f"| `{method}` | {1000 * ours:.1f} ms | {1000 * theirs:.0f} ms | `{call}` | {theirs / ours:.1f} |")
    print("\nNeither package has BACON or trimming, so those stand beside the deterministic MCD.\n")

    print("| summary of `outliers` | time | memory beyond the data |\n| --- | --- | --- |")
    for shape in ((26, 8), (10_000, 50), (1_000_000, 50)):
        loaded = sr.outliers(contaminated(*shape))

        def run(loaded=loaded):
            sr.summary(ANALYSIS.fit(loaded.dataset, loaded.options))

        seconds = best_time(run)
        tracemalloc.start()
        run()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"| {shape[0]:,} x {shape[1]} | {1000 * seconds:.0f} ms | {peak / 1e6:.0f} MB |")


if __name__ == "__main__":
    main()
