"""The judgements on a factor analysis, as fixed words."""

from typing import TYPE_CHECKING

import numpy as np

from statreport.analyses.fa.correlations import Correlations
from statreport.core.arrays import Integers
from statreport.numerics.moments import Scaling
from statreport.numerics.robust_scale import medians_and_mads
from statreport.ordination.adequacy import SIGNIFICANT

if TYPE_CHECKING:
    from statreport.analyses.fa.compute import FactorAnalysis

RMSEA_CLOSE, RMSEA_FAIR = 0.05, 0.08
MANY_RESIDUALS = 50  # with a larger percentage of large residuals, the fit is rough
NOTABLE_CORRELATION = 0.3
_FAR = 4  # robust standard deviations
_FEW = 0.1  # a larger share of far cases is a group, not a few outliers


def judge(result: "FactorAnalysis") -> dict[str, str]:
    structure = "none" if not result.advised else "outliers" if len(result.decisive_cases) else "clear"
    solution = "heywood" if result.heywood else "unconverged" if result.doubts else "proper"
    verdicts = {"structure": structure, "solution": solution, "fit": _fit(result)}
    if result.is_oblique:
        closest = np.abs(np.triu(result.phi, 1)).max()
        verdicts["relations"] = "correlated" if closest >= NOTABLE_CORRELATION else "weak"
    return verdicts


def _fit(result: "FactorAnalysis") -> str:
    p, rmsea, large = result.fit[["p", "rmsea", "large_percent"]].iloc[0]
    if np.isnan(p):
        return "rough" if large > MANY_RESIDUALS else "untested"
    if p >= SIGNIFICANT:
        return "sufficient"
    return "close" if rmsea <= RMSEA_CLOSE else "acceptable" if rmsea <= RMSEA_FAIR else "poor"


def decisive_cases(result: "FactorAnalysis") -> Integers:
    """The few far cases without which no factor would be stronger than chance, the farthest first."""
    data, source, nobody = result.dataset, result.source, np.arange(0)
    if source.moments is None or not result.advised or result.options.correlation != "pearson":
        return nobody
    scores = Scaling.standardizing(source.moments).project(data.matrix, source.vectors[:, : result.advised])
    medians, mads = medians_and_mads(scores)
    distances = (np.abs(scores - medians) / mads.clip(1e-12)).max(axis=1)
    far = np.flatnonzero(distances > _FAR)
    if not 0 < len(far) <= max(_FEW * data.n, 1) or data.n - len(far) < 3:
        return nobody
    rest = data.take(np.flatnonzero(distances <= _FAR))
    if not np.ptp(rest.matrix, axis=0).all() or Correlations.of(rest, result.options).beyond_chance:
        return nobody
    return far[np.argsort(-distances[far], kind="stable")]
