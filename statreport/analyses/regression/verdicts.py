"""The judgements from which the sentences are chosen, with their thresholds."""

import numpy as np
import pandas as pd

from statreport.analyses.regression.design import Sample
from statreport.analyses.regression.diagnostics import Check
from statreport.analyses.regression.linear import Linear
from statreport.analyses.regression.logistic import Logistic
from statreport.analyses.regression.model import Model
from statreport.analyses.regression.selection import CASES_PER_COEFFICIENT, Solution
from statreport.numerics.significance import ALPHA, z_p

WEAK_R2, WEAK_AUC = 0.25, 0.7
HIGH_VIF = 10
INFLUENTIAL = 0.5  # Cook's distance
FIRM_P = 0.01  # several assumptions are tested, so one p under 0.05 is often chance
# The least `Check.departure` that matters.
_SERIOUS = {"linearity": 0.02, "variance": 0.02, "normality": 0.03, "independence": 0.4, "calibration": 0.03}
_HIDDEN_P = 0.001
_KEPT_SHARE = 2 / 3


def relation(solution: Solution) -> str:
    model = solution.model
    if not model.size or not solution.p < ALPHA:
        return "none"
    if model.is_exact:
        return "exact"
    is_weak = isinstance(model, Linear) and model.adjusted_r2 < WEAK_R2
    return "weak" if is_weak or (isinstance(model, Logistic) and model.roc.area < WEAK_AUC) else "clear"


def size(model: Model) -> str:
    return "few" if model.sample.informative < CASES_PER_COEFFICIENT * model.size else "enough"


def assumption(name: str, check: Check) -> str:
    if np.isnan(check.p):
        return "untested"
    if check.p >= ALPHA:
        return "met"
    return "violated" if check.p < FIRM_P and check.departure >= _SERIOUS[name] else "doubtful"


def collinear(model: Model) -> list[str]:
    """The levels of a larger category aren't judged: they overlap whenever its baseline is rare."""
    vifs = dict(zip(model.columns, model.vifs[1:], strict=True))
    return [
        name for name, own in model.sample.terms(model.columns).items() if len(own) == 1 and vifs[own[0]] > HIGH_VIF
    ]


def influence(solution: Solution, others: Sample, without: Solution | None) -> str:
    """For a model that has unusual cases, by the same analysis of the others."""
    if without is None:
        return "decisive" if others.is_flat and relation(solution) != "none" else "some"
    if relation(solution) == "none":
        return "hiding" if without.p < _HIDDEN_P and without.model.r2 > 2 * solution.model.r2 else "some"
    return "decisive" if without.model.r2 < solution.model.r2 / 2 or relation(without) == "none" else "some"


def validation(performance: pd.DataFrame, events: int) -> str:
    """`events` counts those among the test cases of a logistic model."""
    if "auc" in performance:
        training, test = 2 * performance["auc"] - 1
        n = performance["n"].iloc[1]
        fails = test <= 0 or z_p(test / np.sqrt((n + 1) / (3 * events * (n - events)))) / 2 >= ALPHA  # Mann–Whitney
    else:
        training, test = performance["r2"]
        fails = not test > 1e-9
    return "fails" if fails else "weaker" if test < _KEPT_SHARE * training else "holds"
