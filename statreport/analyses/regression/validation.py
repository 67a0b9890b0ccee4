"""A second model, selected and fitted without some cases and then tested on them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from statreport.analyses.regression.design import Sample
from statreport.analyses.regression.model import Model
from statreport.analyses.regression.options import RegressionOptions
from statreport.analyses.regression.selection import solve
from statreport.core.arrays import Integers
from statreport.core.errors import NotComputableError
from statreport.core.language import _, joined
from statreport.models.holdout import held_out

_LEAST_TESTED = 3
_MOST_STRATA, _STRATUM = 5, 20


@dataclass(frozen=True, eq=False)
class Trial:
    model: Model
    tested: Sample

    @classmethod
    def of(cls, sample: Sample, share: float, options: RegressionOptions) -> "Trial":
        strata = sample.y.astype(np.intp) if sample.outcomes else _bands(sample)
        held = held_out(strata, share, options.seed)
        # A model can't predict a level that it has never seen, so such cases help to fit it instead.
        held &= sample.take(~held).has_levels_of(sample, range(len(sample.predictors)))
        tested = sample.take(held)
        if tested.n < _LEAST_TESTED or not tested.informative:
            message = _("Too few cases would be held out to test the model. Raise {--test-share}.")
            raise NotComputableError(message, "test_share")
        try:
            return cls(solve(sample.take(~held), options.stepwise).model, tested)
        except NotComputableError as error:
            failure = _("The model can't be fitted without the test cases.")
            raise NotComputableError(joined([failure, error.message]), "test_share") from None

    def performance(self, cutoff: float) -> pd.DataFrame:
        parts = {"training": self.model.sample, "test": self.tested}
        return pd.DataFrame(
            [{"n": part.n, **self.model.performance(part, cutoff)} for part in parts.values()], [*parts]
        )


def _bands(sample: Sample) -> Integers:
    """Equal bands of the response, so that the test cases span its range."""
    ranks = np.argsort(np.argsort(sample.y, kind="stable"))
    return ranks * min(max(sample.n // _STRATUM, 1), _MOST_STRATA) // sample.n
