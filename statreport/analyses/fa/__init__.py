"""Exploratory factor analysis."""

from typing import TYPE_CHECKING

from statreport.analyses.fa.options import FactorOptions
from statreport.analysis import Analysis
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.fa.compute import FactorAnalysis
    from statreport.core.dataset import Dataset


def _fit(data: "Dataset", options: FactorOptions) -> "FactorAnalysis":
    from statreport.analyses.fa.compute import fit

    return fit(data, options)


ANALYSIS = Analysis(
    "fa",
    _("Factor analysis"),
    _("Explain the variables' correlations by a few rotated factors."),
    FactorOptions,
    _fit,
    inputs=("data", "correlations"),
)
fa = ANALYSIS.function()
