"""Kendall's τ-b between the columns of a table, and its test."""

from functools import reduce
from itertools import combinations

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.language import _
from statreport.core.progress import track
from statreport.numerics.moments import correlation_of
from statreport.numerics.significance import z_p

_ALL_PAIRS_UP_TO = 2000  # cases; past that, scipy's sorting pays for its import and for a call on each two columns
_EXACT_UP_TO = 33  # cases, as in scipy


def kendall_tau(values: Floats) -> Floats:
    n, size = values.shape
    if n <= _ALL_PAIRS_UP_TO:
        signs = (np.sign(values[row + 1 :] - values[row]).astype(np.float32) for row in range(n))
        with np.errstate(invalid="ignore"):
            return correlation_of(np.asarray(sum(each.T @ each for each in signs), float))
    from scipy.stats import kendalltau

    tau, columns, pairs = np.eye(size), values.T.copy(), list(combinations(range(size), 2))
    for first, second in track(pairs, _("Correlations"), len(pairs)):
        tau[first, second] = tau[second, first] = kendalltau(columns[first], columns[second]).statistic
    return tau


def kendall_p(values: Floats, tau: Floats) -> Floats:
    """On both sides. It is exact for a few cases without ties, and otherwise normal."""
    n = len(values)
    ties = [np.unique(column, return_counts=True)[1].astype(float) for column in values.T]
    pairs = np.array([n * (n - 1) - t @ (t - 1) for t in ties]) / 2  # that aren't tied
    triples = np.array([n * (n - 1) * (n - 2) - t @ ((t - 1) * (t - 2)) for t in ties])
    variance = (2 * np.outer(pairs, pairs) + np.outer(triples, triples) / (9 * max(n - 2, 1))) / (n * (n - 1))
    excess = np.abs(tau) * np.sqrt(np.outer(pairs, pairs))  # of the concordant pairs over the others, or the reverse
    p: Floats = z_p(excess / np.sqrt(variance))
    if n <= _EXACT_UP_TO:
        # Each next case is out of order with 0, 1, 2, … of the earlier ones, all with the same chance.
        at_most = reduce(np.convolve, (np.full(k, 1 / k) for k in range(1, n + 1))).cumsum()
        is_untied = pairs == len(at_most) - 1
        exact = np.outer(is_untied, is_untied)
        p[exact] = np.minimum(2 * at_most[np.rint((len(at_most) - 1 - excess[exact]) / 2).astype(np.intp)], 1)
    return p
