"""Every analysis, with random options, ends on an awkward table in a report without NaN or in one plain refusal."""

import json
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from support import written

import statreport as sr
from statreport.analyses import NAMES, analysis
from statreport.core.errors import StatreportError
from statreport.exploration import ExplorationOptions

OWN_KEYS = ["n", "mean", "F1", "F2", "C1", "all", "cluster", "size", "p", "outlier", "height", "variable", "index"]
LEFT_AT_DEFAULT = {"header", "input"}
NOT_A_NUMBER = re.compile(r"(?<![\w-])[-−]?(nan|inf|None(?! of)|<NA>)(?![\w-])")


def _with_sum(values, _random):
    return np.column_stack([values, values.sum(axis=1)])


def _with_gaps(values, random):
    return np.where(random.random(values.shape) < 0.08, np.nan, values)


def _with_stray(values, _random):
    return np.vstack([values[:-1], values[-1] * 1e6])


DISTORTIONS = [
    lambda values, _random: values,
    lambda values, _random: (values > 0).astype(float),
    lambda values, _random: (values + 3).round().clip(1, 5),
    lambda values, random: values[random.integers(min(3, len(values)), size=len(values))],
    lambda values, _random: np.column_stack([values, -2 * values[:, 0]]),
    lambda values, _random: values + 1e9,
    lambda values, random: values * 10.0 ** random.integers(-12, 13),
    lambda values, random: values * 10.0 ** random.integers(-12, 13, values.shape[1]),
    lambda values, _random: np.abs(values) + 0.1,
    lambda values, _random: np.eye(*values.shape),
    _with_sum,
    _with_gaps,
    _with_stray,
]


def awkward_table(random, name):
    shape = random.choice([2, 3, 4, 5, 6, 12, 40, 70]), random.choice([1, 2, 2, 3, 3, 4, 6, 11])
    values = random.normal(size=shape) + random.normal(size=(shape[0], 1)) * random.choice([0, 2])
    for index in random.integers(len(DISTORTIONS), size=random.integers(1, 3)):
        values = DISTORTIONS[index](values, random)
    if name in ("ca", "mca") and random.random() < 0.8:
        values = np.abs(values).round() % random.choice([3, 6])
    names = random.permutation(OWN_KEYS) if random.random() < 0.3 else [f"v{j}" for j in range(len(OWN_KEYS))]
    table = pd.DataFrame(values, columns=[str(name) for name in names[: values.shape[1]]])
    if random.random() < 0.5:
        table.index = [f"case {i}" for i in range(len(table))]
    if random.random() < 0.4:
        table["kind"] = random.choice(np.array(["a", "a", "b", "b", "all", None]), len(table))
    return table


def random_options(random, model, table):
    column = str(random.choice(table.columns))
    counts = [1, 2, 2, 3, 6]
    values = {
        **dict.fromkeys(["components", "clusters", "factors", "dimensions", "along"], counts),
        "supplementary": [[column]],
        "supplementary_cases": [[1], [1, 2]],
        "weights": [{column: 0.25}],
        "detection_limits": [{column: 0.5}],
        "groups": [table.columns[-1]],
        "flip": [[1]],
        "bootstrap": [20],
        "height": [0, 1.5],
        "min_cos2": [0.9],
        "centres": [3],
        "test_share": [0.3],
    }
    options = {"response": column} if "response" in model.declared() else {}
    for key, option in model.declared().items():
        choices = values.get(key) or ([True, False] if isinstance(option.default, bool) else option.choices)
        if choices and key not in LEFT_AT_DEFAULT and random.random() < min(0.4, 6 / len(model.declared())):
            options[key] = choices[random.integers(len(choices))]
    return options


def awkward_job(name, seed):
    random = np.random.default_rng([seed, *name.encode()])
    table = awkward_table(random, name)
    options = random_options(random, ExplorationOptions if name == "explore" else analysis(name).model, table)
    if name == "discriminant":
        table["kind"], options["groups"] = random.choice(np.array(["a", "a", "b", "p", None]), len(table)), "kind"
    if name == "rank":
        options["destimulants"] = "none"
    if name == "canonical":
        options["second"] = list(table.columns[: random.integers(1, 3)])
    return table, options


def shown(name, table, options, *, pages):
    """The words and numbers that a user would see; None if the job is refused."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            found = getattr(sr, name)(table, **options)
        except StatreportError as error:
            assert not NOT_A_NUMBER.search(str(error))
            return None
        report = sr.Report(*(found.contents if name == "explore" else [found]), detail="full", explain=True)
        assert json.loads(written(report, "json"))["tables"]
        page = re.sub(r"(?s)<(script|style).*?</\1>|<[^>]*>", " ", report.html()) if pages else ""
        return sr.summary(report) + page


@pytest.mark.parametrize("name", [*NAMES, "explore"])
def test_awkward_tables_end_in_a_report_or_a_plain_refusal(name):
    reports = 0
    for seed in range(25):
        if text := shown(name, *awkward_job(name, seed), pages=reports == 0):
            reports += 1
            assert not NOT_A_NUMBER.search(text), seed
    assert reports
