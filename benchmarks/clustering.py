"""Every linkage beside scipy, on the same standardized points of 20 variables.

    python benchmarks/clustering.py [--cases 200 2000 20000] [LINKAGE ...]

Each tree is built in a process of its own. The seconds are processor time on one thread: for the tree alone, and
with the imports that it needs beyond numpy and pandas. The race against fastcluster is `races.py ward`.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time

from measuring import grouped_table, print_row

LINKAGES = ["ward", "single", "complete", "average", "weighted", "centroid", "median", "ward-d"]


def ours(linkage):
    from statreport.numerics.linkage import join_points
    from statreport.numerics.metrics import EUCLIDEAN

    return lambda points: join_points(points, EUCLIDEAN, linkage).heights


def scipys(linkage):
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import pdist

    if linkage == "ward-d":
        return lambda points: hierarchy.linkage(pdist(points) ** 0.5, "ward")[:, 2] ** 2
    return lambda points: hierarchy.linkage(points, linkage)[:, 2]


def build(side, linkage, path):
    import pandas as pd

    table = pd.read_csv(path)
    points = ((table - table.mean()) / table.std()).to_numpy()
    started = time.process_time()
    join = {"ours": ours, "scipy": scipys}[side](linkage)
    imported = time.process_time()
    heights = join(points)
    done = time.process_time()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(done - imported, done - started, peak, heights.sum())


def measured(side, linkage, path):
    command = [sys.executable, __file__, "--build", side, linkage, str(path)]
    output = subprocess.check_output(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}, text=True)
    return [float(word) for word in output.split()]


def compare(sizes, linkages):
    print_row("linkage", "cases", "statreport", "scipy", "ratio", "ratio with imports", header=True)
    with tempfile.TemporaryDirectory() as folder:
        for cases in sizes:
            for linkage in linkages:
                own, peer = (measured(side, linkage, grouped_table(folder, cases, 20)) for side in ("ours", "scipy"))
                if abs(own[3] / peer[3] - 1) > 1e-9:
                    raise SystemExit(f"The heights of {linkage} differ from scipy's on {cases} cases.")
                cells = [f"{seconds:.3f} s, {megabytes:,.0f} MB" for seconds, _all, megabytes, _sum in (own, peer)]
                print_row(f"`{linkage}`", f"{cases:,}", *cells, f"{own[0] / peer[0]:.2f}", f"{own[1] / peer[1]:.2f}")


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("linkages", nargs="*", default=LINKAGES)
parser.add_argument("--cases", type=int, nargs="+", default=[200, 2000, 20_000])
parser.add_argument("--build", nargs=3, help=argparse.SUPPRESS)
options = parser.parse_args()
if options.build:
    build(*options.build)
else:
    compare(options.cases, options.linkages)
