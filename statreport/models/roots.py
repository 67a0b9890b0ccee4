"""What discriminant and canonical analysis share: their roots, with tests, tables and sentences."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _, about, cite, listed, pgettext
from statreport.core.measures import Measure, measures
from statreport.core.table import Table, component_keys
from statreport.numerics.significance import ALPHA, bartlett_tests

CASES_PER_VARIABLE = 10  # fewer make a small sample
LOW_TOLERANCE = 0.1
MOST_VARIABLES = 1000
NAMED = 6  # variables or groups in one sentence
MOST_READ = 4  # roots
MARKED_BY_HOLM = _("Marked tests are significant at p < {alpha:.2f} after Holm's correction", alpha=ALPHA)

MEASURES: dict[str, Measure] = {
    "canonical_r": (_("Canonical R"), 4),
    "wilks": (_("Wilks' lambda"), 4),
    "tolerance": (_("Tolerance"), 4),
    "eigenvalue": (_("Eigenvalue"), 4),
}


def require_few_variables(count: int) -> None:
    if count > MOST_VARIABLES:
        message = _(
            "This analysis takes at most {limit} variables, and the table has {count}. Choose fewer with "
            "{--variables}.",
            limit=MOST_VARIABLES,
            count=count,
        )
        raise NotComputableError(message, "variables")


def root_names(count: int, given: Sequence[str] = ()) -> list[Text]:
    return [
        _("Root {number} ({name})", number=index + 1, name=given[index])
        if index < len(given) and given[index]
        else _("Root {number}", number=index + 1)
        for index in range(count)
    ]


def by_root(values: Floats, rows: Any) -> pd.DataFrame:
    return pd.DataFrame(values, rows, component_keys(values.shape[1], "R"), copy=False)


def tested_roots(r: Floats, n: int, p: int, q: int, **first: Floats) -> pd.DataFrame:
    """Each row tests its root together with all later ones."""
    return pd.DataFrame({**first, "canonical_r": r, **bartlett_tests(r**2, n, p, q)}, component_keys(len(r), "R"))


def significant_count(roots: pd.DataFrame) -> int:
    """The tests stop at the first that fails."""
    return int(np.cumprod(roots["p"].to_numpy() < ALPHA).sum())


def tests_table(title: Text, frame: pd.DataFrame, corner: Text, own: dict[str, Measure], **look: Any) -> Table:
    """Its significant rows are marked."""
    usual = {
        "remark": _("Marked rows are significant at p < {alpha:.2f}", alpha=ALPHA),
        "marked": lambda part: (frame["p"][part.index] < ALPHA).to_numpy()[:, None],
    }
    return measures(title, frame, corner, MEASURES | own, **usual | look)


def roots_table(roots: pd.DataFrame, names: Sequence[Text], own: dict[str, Measure]) -> Table:
    significant = roots.index[: significant_count(roots)]
    return tests_table(
        _("Canonical roots, each tested with the earlier ones removed"),
        roots,
        pgettext("canonical", "Root"),
        own,
        row_names=dict(zip(roots.index, names, strict=True)),
        marked=lambda part: part.index.isin(significant)[:, None],
    )


def how_many(roots: pd.DataFrame) -> Iterator[Message]:
    """For several roots, of which the first is significant."""
    count, significant = len(roots), significant_count(roots)
    if significant == count > 1:
        yield cite(_("Every root is significant, down to the last ({p:p}).", p=roots["p"].iloc[-1]), table="roots")
    elif 0 < significant < count:
        first = _("Only the first root is significant; what remains after it could be chance ({p:p}).")
        some = _("Roots 1 to {last} are significant; what remains after them could be chance ({p:p}).")
        sentence = first if significant == 1 else some
        yield cite(sentence.filled(last=significant, p=roots["p"].iloc[significant]), table="roots")


def profile(high: Sequence[str], low: Sequence[str]) -> Message:
    """The object of "to have"."""
    up, down = listed(high, NAMED), listed(low, NAMED)
    if high and low:
        return _("higher values of {high} and lower values of {low}", high=up, low=down)
    return _("higher values of {names}", names=up) if high else _("lower values of {names}", names=down)


def overlapping(tolerances: "pd.Series[float]") -> Iterator[Message]:
    if names := list(tolerances.index[tolerances < LOW_TOLERANCE]):
        yield about(
            "The variable {names} nearly follows from the others (tolerance below {limit:.1f}), so its weight is "
            "uncertain.",
            "The variables {names} nearly follow from the others (tolerance below {limit:.1f}), so their separate "
            "weights are uncertain.",
            names,
            NAMED,
            limit=LOW_TOLERANCE,
        )
