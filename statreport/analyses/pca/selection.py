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
    chosen = options.supplementary_cases
    if chosen and len(rows := dataset.select_cases(chosen, "supplementary_cases")):
        active, aside = dataset.take(np.setdiff1d(np.arange(dataset.n), rows)), dataset.take(rows)
    if active.p < 2 or active.n < 2:
        raise NotComputableError(_("Principal components need at least two active variables and two active cases."))
    if aside and len(constant := active.variables[np.ptp(active.matrix, axis=0) == 0]):
        message = _("These variables are constant among the active cases: {names}. Leave them out with {--exclude}.")
        raise NotComputableError(message.filled(names=listed(constant)), "supplementary_cases")
    return active, aside


def weights(active: Dataset, options: PcaOptions) -> Floats:
    found = np.ones(active.p)
    for name, weight in active.by_variable(options.weights, "weights").items():
        if name not in active.variables:
            raise StatreportError(_("These are not among the analysed variables: {names}.", names=[name]), "weights")
        found[active.variables.get_loc(name)] = weight
    return found
