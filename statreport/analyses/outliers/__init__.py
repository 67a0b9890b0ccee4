"""Outlying cases, by classical and robust Mahalanobis distances."""

from typing import TYPE_CHECKING

from statreport.analyses.outliers.options import OutlierOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.outliers import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "outliers",
    _("Outlying cases"),
    _("Find the cases that lie far from the rest."),
    OutlierOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
outliers = ANALYSIS.function()
