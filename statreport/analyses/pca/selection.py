"""Which cases and variables shape the components, and which are only shown on them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from statreport.analyses.pca.options import PcaOptions
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import _, listed


@dataclass(frozen=True)
class Selected:
    active: Dataset
    variables: pd.DataFrame  # the supplementary ones, for the active cases
    categories: pd.DataFrame  # likewise
    cases: Dataset | None  # the supplementary ones, on the active variables


def select(dataset: Dataset, options: PcaOptions) -> Selected:
    named = dataset.select_columns(options.supplementary, "supplementary") if options.supplementary else []
    texts = dataset.categories
    if dataset.groups is not None and dataset.groups.name not in texts:
        texts = pd.concat([texts, dataset.groups], axis=1)
    if unusable := [name for name in named if name not in dataset.variables and name not in texts]:
        message = _("These columns hold nothing to show on the components: {names}.", names=unusable)
        raise StatreportError(message, "supplementary")
    variables = dataset.values[[name for name in named if name in dataset.variables]]
    categories = texts[[name for name in named if name in texts]]
    active, cases = dataset, None
    if variables.shape[1]:
        active = replace(dataset, values=dataset.values.drop(columns=variables.columns))
    if options.supplementary_cases:
        aside = dataset.select_cases(options.supplementary_cases, "supplementary_cases")
        rest = np.setdiff1d(np.arange(dataset.n), aside)
        active, cases = rows_of(active, rest), rows_of(active, aside) if len(aside) else None
        variables, categories = variables.iloc[rest], categories.iloc[rest]
    _check(active, bool(options.supplementary_cases))
    return Selected(active, variables, categories, cases)


def rows_of(dataset: Dataset, rows: Integers) -> Dataset:
    return replace(
        dataset,
        values=dataset.values.iloc[rows],
        categories=dataset.categories.iloc[rows],
        positions=dataset.positions[rows],
        groups=None if dataset.groups is None else dataset.groups.iloc[rows],
        untransformed=None if dataset.untransformed is None else dataset.untransformed.iloc[rows],
    )


def _check(active: Dataset, cases_set_aside: bool) -> None:
    if active.p < 2 or active.n < 2:
        raise NotComputableError(_("Principal components need at least two active variables and two active cases."))
    if cases_set_aside and len(constant := active.variables[np.ptp(active.matrix, axis=0) == 0]):
        message = _(
            "These variables are constant among the active cases: {names}. Leave them out with {--exclude}.",
            names=listed(constant),
        )
        raise NotComputableError(message, "supplementary_cases")


def variable_names(dataset: Dataset, selection: Iterable[str | int], option: str) -> list[str]:
    """The variables that an option names, in its own order."""
    names = [name for item in selection for name in dataset.select_columns([item], option)]
    if others := [name for name in names if name not in dataset.variables]:
        raise StatreportError(_("These are not among the analysed variables: {names}.", names=others), option)
    return names


def by_variable(dataset: Dataset, given: Mapping[str, float], option: str) -> dict[str, float]:
    return {name: value for key, value in given.items() for name in variable_names(dataset, [key], option)}


def weights(active: Dataset, options: PcaOptions) -> Floats:
    found = np.ones(active.p)
    for name, weight in by_variable(active, options.weights, "weights").items():
        found[active.variables.get_loc(name)] = weight
    return found
