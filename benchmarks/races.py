"""statreport against the usual tools on the same work, as whole processes.

    python benchmarks/races.py [--python PEERS_PYTHON] [--seed N] [--rounds N] [NAME ...]

The peers need R with rmarkdown and data.table, pandoc, pdflatex, and a Python with pandas, scikit-learn,
statsmodels and fastcluster. Compile both environments' bytecode first.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from measuring import EXAMPLES, STATREPORT, grouped_table, medians, print_row

PEERS = Path(__file__).parent / "peers"
TALL, WIDE, MANY = (1_000_000, 50), (200, 20_000), (20_000, 20)
# The table's shape, our arguments, the peer's name, its script and its argument.
RACES = {
    "html": (None, "-o out.html", "R Markdown", "knit.R", "html"),
    "pdf": (None, "-o out.pdf", "R Markdown, pdflatex", "knit.R", "pdf"),
    "pdf-plutoprint": (None, "-o out.pdf --pdf-engine plutoprint", "R Markdown, pdflatex", "knit.R", "pdf"),
    "tall": (TALL, "pca", "scikit-learn", "usual.py", "pca"),
    "tall-r": (TALL, "pca", "fread, prcomp", "prcomp.R", ""),
    "tall-report": (TALL, "-o out.html", "scikit-learn's PCA alone", "usual.py", "pca"),
    "wide": (WIDE, "pca", "scikit-learn", "usual.py", "pca"),
    "regression": ((1_000_000, 20), "regression --response x0", "statsmodels", "usual.py", "regression"),
    "ward": (MANY, "cluster --clusters 5", "fastcluster", "usual.py", "ward"),
    "discriminant": ((1_000_000, 20), "discriminant --groups group", "scikit-learn", "usual.py", "discriminant"),
}

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("--python", default=sys.executable)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--rounds", type=int, default=3)
parser.add_argument("names", nargs="*", default=list(RACES))
options = parser.parse_args()

print_row("race", "table", "statreport", "peer", "its time", "ratio", header=True)
with tempfile.TemporaryDirectory() as folder:
    for name in options.names:
        shape, arguments, peer, script, job = RACES[name]
        known = "--groups" in arguments
        data = grouped_table(folder, *shape, options.seed, known) if shape else EXAMPLES / "countries1979.csv"
        theirs = ["Rscript" if script.endswith(".R") else options.python, PEERS / script, data, job]
        ours, other = medians([[*STATREPORT, *arguments.split(), data], theirs], folder, options.rounds)
        cells = [f"{seconds:.2f} s, {megabytes:,.0f} MB" for seconds, megabytes in (ours, other)]
        size = "{:,} x {:,}".format(*shape or (26, 9))
        print_row(f"`{name}`", size, cells[0], peer, cells[1], f"{ours[0] / other[0]:.2f}")
