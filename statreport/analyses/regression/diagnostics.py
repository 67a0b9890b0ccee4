"""Tests of a model's assumptions, none of which refits it."""

import numpy as np
import pandas as pd
from scipy import special

from statreport.analyses.regression.linear import Linear
from statreport.analyses.regression.logistic import Logistic
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.numerics.normality import shapiro_wilk, tested_sample
from statreport.numerics.significance import chi2_p, f_p

_LEAST_DF = 3
_MOST_CELLS_FOR_MOMENTS = 2_000_000
_CALIBRATION_GROUPS = 10


@frozen
class Check:
    """Not numbers where the test doesn't exist for this model."""

    statistic: float = np.nan
    p: float = np.nan
    departure: float = np.nan  # from the assumption, on a scale that doesn't grow with the number of cases


def linear_checks(model: Linear, seed: int) -> dict[str, Check]:
    model.require_residuals()
    if model.df < _LEAST_DF:
        raise NotComputableError(_("There are too few cases to test the assumptions."))
    w, p = shapiro_wilk(tested_sample(model.residuals, seed))
    curved, spread = _auxiliary(model) if model.size else (Check(), Check())
    return {"linearity": curved, "variance": spread, "normality": Check(w, p, 1 - w), "independence": _order(model)}


def _auxiliary(model: Linear) -> tuple[Check, Check]:
    """Ramsey's RESET, with the fitted values' squares and cubes, and Koenker's form of the Breusch–Pagan test."""
    fitted, residuals, size = model.own[0] - model.estimates[0], model.residuals / model.scale, model.size
    fitted = fitted / (fitted.std() or 1)
    # Two fitted values, as from a single indicator, have a square that differs from a constant only by rounding.
    powers = ((fitted**power).round(12) for power in (2, 3))
    _means, scatter = model.sample.summarized(model.columns, *powers, residuals, (residuals**2).round(12))
    bent, spread = scatter.fit(range(size + 2), [-2]), scatter.fit(range(size), [-1])
    curved, total = Check(), scatter.squares[-1, -1]
    if (added := len(bent.kept) - size) > 0:
        share = bent.explained[0, 0] / scatter.squares[-2, -2]
        with np.errstate(divide="ignore"):
            f = bent.explained[0, 0] / added / (bent.residual[0, 0] / bent.df)
        curved = Check(f, f_p(f, added, bent.df), share)
    share = spread.explained[0, 0] / total if total else 0.0
    return curved, Check(model.sample.n * share, chi2_p(model.sample.n * share, size), share)


def _order(model: Linear) -> Check:
    """Durbin and Watson's d, tested on both sides by the beta distribution that has its mean and variance."""
    n, df = model.sample.n, model.df
    d = float(np.square(np.diff(model.residuals)).sum() / model.deviance)
    mean, variance = 2.0, 4 / n
    if n * model.size <= _MOST_CELLS_FOR_MOMENTS:
        steps = np.diff(np.vstack([block @ model.whitening for _part, block in model.blocks(model.sample)]), axis=0)
        bends, products = np.diff(steps, axis=0, prepend=0, append=0), steps.T @ steps
        first, second = 2 * (n - 1) - np.trace(products), 2 * (3 * n - 4) - 2 * (bends**2).sum() + (products**2).sum()
        mean, variance = first / df, 2 * (second - first**2 / df) / (df * (df + 2))
    both = mean * (4 - mean) / variance - 1
    a, b = both * mean / 4, both * (1 - mean / 4)
    below, above = float(special.betainc(a, b, d / 4)), float(special.betainc(b, a, 1 - d / 4))
    return Check(d, 2 * min(below, above), abs(d - mean))


def calibration_groups(model: Logistic) -> pd.DataFrame:
    """The cases in tenths by their probability. Equal probabilities stay together, so there may be fewer groups."""
    fitted = model.fitted.round(12)
    edges = np.unique(np.quantile(fitted, np.linspace(0, 1, _CALIBRATION_GROUPS + 1)[1:-1]))
    cases = pd.DataFrame({"n": 1, "observed": model.sample.y.astype(np.intp), "expected": model.fitted})
    groups = cases.groupby(np.searchsorted(edges, fitted)).sum()
    return groups.set_axis(pd.RangeIndex(1, len(groups) + 1))


def logistic_checks(model: Logistic) -> dict[str, Check]:
    """Hosmer and Lemeshow's test. Its departure is the mean distance of the observed shares from the predicted ones."""
    groups = calibration_groups(model)
    if len(groups) < 3 or len(np.unique(model.fitted.round(12))) <= model.size + 1:
        raise NotComputableError(_("The model gives too few different probabilities for a test of its fit."))
    n, observed, expected = groups.to_numpy().T
    chi2 = ((observed - expected) ** 2 / np.maximum(expected * (1 - expected / n), 1e-300)).sum()
    return {"calibration": Check(chi2, chi2_p(chi2, len(n) - 2), np.abs(observed - expected).sum() / n.sum())}
