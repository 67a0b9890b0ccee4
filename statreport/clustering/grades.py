"""The scales on which measures of clusters are put into words. Each word has the least value that earns it."""

from collections.abc import Mapping
from math import inf

SEPARATION = {"sharp": 0.71, "good": 0.51, "weak": 0.26, "poor": -inf}  # mean silhouette; Kaufman and Rousseeuw
STABILITY = {"stable": 0.75, "doubtful": 0.6, "unstable": -inf}  # mean Jaccard overlap; Hennig
AGREEMENT = {"close": 0.8, "partial": 0.4, "slight": 0.1, "none": -inf}  # adjusted Rand index
FIDELITY = {"good": 0.8, "rough": 0.6, "poor": -inf}  # cophenetic correlation


def graded(value: float, scale: Mapping[str, float]) -> str:
    """Judged as it is printed, to two decimals, so that one number never gets two words."""
    return next((word for word, least in scale.items() if round(value, 2) >= least), "undefined")
