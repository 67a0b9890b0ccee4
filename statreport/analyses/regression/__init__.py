"""Linear and logistic regression."""

from typing import TYPE_CHECKING

from statreport.analyses.regression.options import RegressionOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.regression import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "regression",
    _("Regression analysis"),
    _("Predict a number, or one of two outcomes, from the other columns."),
    RegressionOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
regression = ANALYSIS.function()
