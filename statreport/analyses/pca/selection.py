"""Which cases shape the components, and the variables that options name."""

import numpy as np

from statreport.analyses.pca.options import PcaOptions
from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import _, listed


def split(dataset: Dataset, options: PcaOptions) -> tuple[Dataset, Dataset | None]:
    """The active cases, and the supplementary ones."""
    active, aside = dataset, None
    if options.supplementary_cases:
        rows = dataset.select_cases(options.supplementary_cases, "supplementary_cases")
        active, aside = (
            dataset.take(np.setdiff1d(np.arange(dataset.n), rows)),
            dataset.take(rows) if len(rows) else None,
        )
    _check(active, bool(options.supplementary_cases))
    return active, aside


def _check(active: Dataset, cases_set_aside: bool) -> None:
    if active.p < 2 or active.n < 2:
        raise NotComputableError(_("Principal components need at least two active variables and two active cases."))
    if cases_set_aside and len(constant := active.variables[np.ptp(active.matrix, axis=0) == 0]):
        message = _(
            "These variables are constant among the active cases: {names}. Leave them out with {--exclude}.",
            names=listed(constant),
        )
        raise NotComputableError(message, "supplementary_cases")


def weights(active: Dataset, options: PcaOptions) -> Floats:
    found = np.ones(active.p)
    for name, weight in active.by_variable(options.weights, "weights").items():
        if name not in active.variables:
            raise StatreportError(_("These are not among the analysed variables: {names}.", names=[name]), "weights")
        found[active.variables.get_loc(name)] = weight
    return found
