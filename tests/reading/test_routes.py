"""A file gives the same data and notes whether it is small, read in pieces, or never held whole."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from statreport.core.data_options import DataOptions
from statreport.preparation.pipeline import Preparation, prepare
from statreport.reading import limits

N = 500
AGREE = np.array(["Rozhodně ne", "Spíše ne", "Spíše ano", "Rozhodně ano", "Nevím"])


def late(frame, values):
    return pd.Series(values, dtype=object).where(frame.index > 150, None)


def with_row(frame, at, name, numbers):
    return pd.concat([frame[:at], pd.DataFrame([[name, *numbers]], columns=frame.columns), frame[at:]])


def with_subtotals(frame, _random):
    for end in range(N, 0, -20):
        frame = with_row(frame, end - 20, f"region {end}", frame.iloc[end - 20 : end, 1:].sum().round(2))
    return frame


def with_cells(frame, column, cells):
    return frame.assign(**{column: [cells.get(at, str(value)) for at, value in enumerate(frame[column])]})


def sums(frame):
    return frame[["a", "b", "c"]].sum().round(2)


# Each changes a table of names and three variables, and is followed by the shape of the data that are left.
FRAMES = {
    "clean": (lambda f, r: f, (N, 3)),
    "first total": (lambda f, r: with_row(f, 0, "Whole land", sums(f)), (N, 3)),
    "last mean": (lambda f, r: with_row(f, N, "Průměr", (sums(f) / N).round(2)), (N, 3)),
    "late subtotal": (lambda f, r: with_row(f, 400, "Total so far", sums(f[:400])), (N, 3)),
    "subtotals": (with_subtotals, (N, 3)),
    "late codes": (lambda f, r: f.assign(b=f["b"].mask(f.index.isin([300, 450]), -9999)), (N - 2, 3)),
    "late text": (lambda f, r: f.assign(kind=late(f, r.choice(["p", "q"], N))), (N, 3)),
    "late numbers": (lambda f, r: f.assign(d=f["a"].where(f.index > 150) ** 2), (N - 151, 4)),
    "sparse": (lambda f, r: f.assign(d=f["a"].where(f.index % 5 == 0) ** 2), (N, 3)),
    "limits": (lambda f, r: with_cells(f, "b", {3: "<0.5", 350: "<0.8", 400: "<LOD"}), (N - 1, 3)),
    "answers": (
        lambda f, r: f.assign(p=AGREE[f.index % 4], q=AGREE[np.where(f.index == 400, 4, f.index % 3)]),
        (N - 1, 5),
    ),
    "merged": (lambda f, r: f.assign(name=f["name"].where(f.index % 10 == 0, "")), (N, 3)),
    "two keys": (lambda f, r: f.assign(name=[f"t{at // 2}" for at in range(N)], term=["x", "y"] * (N // 2)), (N, 3)),
    "codes": (lambda f, r: f.assign(name=r.permutation(N) * 7 + 10_000).rename(columns={"name": "obec"}), (N, 3)),
    "late thousands": (
        lambda f, r: with_cells(f[["name"]].assign(a=[f"{at + 1}.250" for at in range(N)]), "a", {400: "1.213.950"}),
        (N, 1),
    ),
    "late decimals": (
        lambda f, r: with_cells(f[["name"]].assign(a=[f"{at + 1}.250" for at in range(N)]), "a", {400: "2.5"}),
        (N, 1),
    ),
    "spectra": (lambda f, r: f.assign(name=400 + 2 * f.index).rename(columns={"name": "nm"}), (3, N)),
}


def text_of(frame):
    return frame.to_csv(index=False, sep=";")


TEXTS = {
    "second table": (lambda f, r: text_of(f) + "\nOther\n" + text_of(f[:30].add_prefix("z")), (N, 3)),
    "second table by years": (lambda f, r: text_of(f[:300]) + "\nname;2020;2021;2022\nA;1;2;3\nB;4;6;5\n", (300, 3)),
    "table beside": (lambda f, r: text_of(pd.concat([f.assign(**{"": ""}), f.add_prefix("z")], axis=1)), (N, 3)),
    "late nameless numbers": (lambda f, r: text_of(f.assign(b=late(f, f["b"]))).replace(";b;", ";;", 1), (N - 151, 3)),
    "late nameless text": (lambda f, r: text_of(f.assign(**{"": late(f, r.choice(["p", "q"], N))})), (N, 3)),
    "ending separator": (lambda f, r: text_of(f.assign(**{"": ""})) + "Zdroj: ČSÚ\n", (N, 3)),
}


def outcome(parts):
    values, last = pd.concat(part.values for part in parts), parts[-1]
    categories = pd.concat(part.categories.astype(object) for part in parts).fillna("").to_dict("list")
    positions = np.concatenate([part.positions for part in parts]).tolist()
    return values.to_dict("split"), categories, positions, last.columns, sorted(map(str, last.notes))


@pytest.mark.parametrize("kind", [*FRAMES, *TEXTS])
def test_all_routes_agree(tmp_path, small_pieces, monkeypatch, kind):
    monkeypatch.setattr(limits, "EVIDENCE_ROWS", 60)
    random = np.random.default_rng(len(kind))
    frame = pd.DataFrame(random.uniform(1, 50, (N, 3)).round(2), columns=["a", "b", "c"])
    frame.insert(0, "name", [f"case {at}" for at in range(N)])
    change, shape = (FRAMES | TEXTS)[kind]
    made, paths = change(frame, random), [tmp_path / "data.csv"]
    paths[0].write_text(made if kind in TEXTS else text_of(made), encoding="utf-8")
    whole = prepare(paths[0], DataOptions())
    assert whole.values.shape == shape
    if kind in FRAMES:
        assert outcome([prepare(made.reset_index(drop=True), DataOptions())]) == outcome([whole])
        paths.append(tmp_path / "data.parquet")
        pl.DataFrame(made.to_dict("list")).write_parquet(paths[1])
    small_pieces()
    for path in paths:
        assert outcome([prepare(path, DataOptions())]) == outcome([whole])
        assert outcome(list(Preparation.of(DataOptions()).streamed(path))) == outcome([whole])
