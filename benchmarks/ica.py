"""ICA beside scikit-learn's FastICA, from an array to the sources.

Run it as `python benchmarks/ica.py`. Times are CPU time on one thread, the best of several runs, without imports.
The recovery is the weakest correlation of a true source with its estimate.
"""

import os
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from sklearn.decomposition import FastICA

import statreport as sr
from statreport.analyses.ica import ANALYSIS

SHAPES = [(1000, 3, 3), (10_000, 10, 10), (200_000, 20, 20), (200_000, 50, 10)]  # cases, variables, sources


def mixture(cases, variables, count):
    random = np.random.default_rng(0)
    kinds = (random.laplace, lambda size: random.uniform(-2, 2, size))
    sources = np.column_stack([kinds[index % 2](size=cases) for index in range(count)])
    noise = 0.05 * random.normal(size=(cases, variables)) if variables > count else 0
    return sources, sources @ random.normal(size=(count, variables)) + noise


def timed(function, runs):
    times = []
    for _run in range(runs):
        start = time.process_time()
        found = function()
        times.append(time.process_time() - start)
    return min(times), np.asarray(found)


def recovery(sources, found):
    count = sources.shape[1]
    return np.abs(np.corrcoef(sources, found, rowvar=False)[:count, count:]).max(axis=1).min()


def row(cases, variables, count):
    sources, table = mixture(cases, variables, count)
    runs = 20 if cases <= 10_000 else 2
    loaded = sr.ica(table, components=count)
    whole, _sources = timed(lambda: sr.ica(table, components=count).sources, runs)
    ours, found = timed(lambda: ANALYSIS.fit(loaded.dataset, loaded.options).sources, runs)
    theirs, peer = timed(lambda: FastICA(count, random_state=0).fit_transform(table), runs)
    times = " | ".join(f"{1000 * seconds:.1f} ms" for seconds in (ours, whole, theirs))
    recovered = f"{recovery(sources, found):.4f} | {recovery(sources, peer):.4f}"
    return f"| {cases:,} x {variables} | {count} | {times} | {theirs / ours:.1f} | {recovered} |"


def main():
    print("| table | sources | statreport | with its input checks | scikit-learn | ratio | recovery | scikit-learn's |")
    print("| --- " * 8 + "|")
    for shape in SHAPES:
        print(row(*shape))


if __name__ == "__main__":
    main()
