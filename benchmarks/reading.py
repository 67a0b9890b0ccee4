"""Every reader beside pandas, and every data step, each as a whole process.

python benchmarks/reading.py [tall|formats|steps ...]
"""

import sys
import tempfile

import pandas as pd
import polars as pl
import pyreadstat
import rdata
from measuring import STATREPORT, grouped_table, medians, print_row

ROUNDS, TALL, SIZES = 3, (1_000_000, 50), (10_000, 100_000)
OURS = """
import sys
from statreport.core.data_options import DataOptions
from statreport.preparation.pipeline import prepare
prepare(sys.argv[1], DataOptions())
"""
# For each format, how it is written, and how a user of pandas reads it.
FORMATS = {
    ".csv": (lambda frame, path: frame.to_csv(path, index=False), "pandas.read_csv(path)"),
    ".xlsx": (lambda frame, path: frame.to_excel(path, index=False), "pandas.read_excel(path, engine='calamine')"),
    ".sav": (pyreadstat.write_sav, "pandas.read_spss(path)"),
    ".dta": (pyreadstat.write_dta, "pandas.read_stata(path)"),
    ".rds": (lambda frame, path: rdata.write_rds(path, frame), "import rdata; rdata.read_rds(path)"),
    ".parquet": (
        lambda frame, path: pl.DataFrame(frame.to_dict("list")).write_parquet(path),
        "import polars; polars.read_parquet(path)",
    ),
}
STEPS = [
    *("--compute z=log(abs(x1)+1)*x2", "--where x3>0", "--winsorize", "--transform rank"),
    *(f"--missing-codes 0.5,1.5 --missing {way}" for way in ("casewise", "zero", "mean", "pca")),
    "--transpose",
]


def beside_pandas(path, call, folder):
    peer = f"import sys, pandas; path = sys.argv[1]; {call}"
    return medians([[sys.executable, "-c", script, path] for script in (OURS, peer)], folder, ROUNDS)


def tall_tables(folder):
    """Each with its name, and what pandas must be told."""
    yield "plain", (path := grouped_table(folder, *TALL)), ""
    scan, row = pl.scan_csv(path), pl.int_range(pl.len())
    scan.sink_csv(path := path.with_stem("changed"), separator=";", decimal_comma=True)
    yield "semicolons and decimal commas", path, "sep=';', decimal=','"
    gappy = scan.with_columns(name=pl.format("case {}", row), x3=pl.when(row % 1000 > 0).then("x3"))
    gappy.sink_csv(path, null_value="NA")
    yield "case names and gaps", path, ""
    scan.select(pl.format("{},{}", row % 999 + 1, (pl.all().abs() * 1000).cast(int) % 900 + 100).name.keep()).sink_csv(
        path
    )
    yield "thousands separators", path, "thousands=','"
    scan.select(pl.all().abs() + 1).sink_csv(path, float_precision=3)
    yield "three decimals, which may be thousands", path, ""


def tall(folder):
    print_row("{:,} x {}".format(*TALL), "statreport", "pandas", "ratio", header=True)
    for name, path, told in tall_tables(folder):
        ours, peer = beside_pandas(path, f"pandas.read_csv(path, {told})", folder)
        print_row(name, *("{:.2f} s, {:,.0f} MB".format(*run) for run in (ours, peer)), f"{ours[0] / peer[0]:.2f}")


def formats(folder):
    print_row("format", *(f"{cases:,} x 15: ours, the peer's" for cases in SIZES), header=True)
    for suffix, (write, call) in FORMATS.items():
        cells = []
        for cases in SIZES:
            frame = pd.read_csv(source := grouped_table(folder, cases, 15))
            frame.insert(0, "name", pd.Series([f"case {number}" for number in range(cases)], dtype="string"))
            write(frame, path := source.with_name(f"saved{suffix}"))
            cells.append(", ".join(f"{seconds:.2f}" for seconds, _megabytes in beside_pandas(path, call, folder)))
        print_row(suffix, *cells)


def steps(folder):
    print_row("`pca` with", *(f"{cases:,} x 15" for cases in SIZES), header=True)
    tables = [grouped_table(folder, cases, 15) for cases in SIZES]
    for step in ["", *STEPS]:
        runs = medians([[*STATREPORT, "pca", path, *step.split()] for path in tables], folder, ROUNDS)
        print_row(f"`{step}`" if step else "no step", *(f"{seconds:.2f}" for seconds, _megabytes in runs))
    for path in tables:
        pd.read_csv(path).reset_index(names="id").melt("id").to_csv(path.with_stem(f"long{path.stem}"), index=False)
    pivot = ["--pivot", "variable", "--pivot-values", "value"]
    runs = medians(
        [[*STATREPORT, "pca", path.with_stem(f"long{path.stem}"), *pivot] for path in tables], folder, ROUNDS
    )
    print_row("`--pivot`", *(f"{seconds:.2f}" for seconds, _megabytes in runs))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (tall, formats, steps):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(scratch)
                print()
