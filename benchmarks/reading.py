"""Reading beside pandas, each as a whole process. The goal is at most 1.2 times pandas on the tall tables.

python benchmarks/reading.py [ROWS] [ROUNDS]
"""

import sys
import tempfile

import polars as pl
from measuring import EXAMPLES, grouped_table, medians, print_row

IMPORTS = """
import sys
from statreport.core.data_options import DataOptions
from statreport.preparation.pipeline import Preparation, prepare
"""
WHOLE = IMPORTS + "prepare(sys.argv[1], DataOptions())"
BLOCKS = IMPORTS + "for piece in Preparation.of(DataOptions()).streamed(sys.argv[1]): pass"
PANDAS = "import sys, pandas; pandas.read_csv(sys.argv[1], {})"


def tables(folder, rows):
    """Each with its name, and what pandas must be told."""
    yield "26 × 9", EXAMPLES / "countries1979.csv", ""
    yield "200 × 20,000", grouped_table(folder, 200, 20_000), ""
    tall = grouped_table(folder, rows, 50)
    yield f"{rows:,} × 50", tall, ""
    scan = pl.scan_csv(tall)
    scan.sink_csv(czech := tall.with_stem("czech"), separator=";", decimal_comma=True)
    yield "with semicolons and decimal commas", czech, "sep=';', decimal=','"
    row = pl.int_range(pl.len())
    gappy = scan.with_columns(name=pl.format("case {}", row), x3=pl.when(row % 1000 > 0).then("x3"))
    gappy.sink_csv(named := tall.with_stem("named"), null_value="NA")
    yield "with names and gaps", named, ""


def main(rows=1_000_000, rounds=3):
    print_row("table", "pandas", "whole", "ratio", "in blocks", header=True)
    with tempfile.TemporaryDirectory() as folder:
        for name, path, told in tables(folder, rows):
            commands = [[sys.executable, "-c", script, path] for script in (PANDAS.format(told), WHOLE, BLOCKS)]
            is_large = path.stat().st_size > 64 << 20
            results = medians(commands if is_large else commands[:2], folder, rounds)
            peer, whole, *blocks = (f"{seconds:.2f} s, {megabytes:.0f} MB" for seconds, megabytes in results)
            print_row(name, peer, whole, f"{results[1][0] / results[0][0]:.2f}", *blocks or ["–"])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
