"""Exploratory factor analysis."""

from typing import TYPE_CHECKING

from statreport.analyses.fa.options import FactorOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.fa import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "fa",
    _("Factor analysis"),
    _("Explain the variables' correlations by a few rotated factors."),
    FactorOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
    inputs=("data", "correlations"),
)
fa = ANALYSIS.function()
