"""Descriptive statistics and correlations."""

from typing import TYPE_CHECKING

from statreport.analyses.describe.options import DescribeOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.describe import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "describe",
    _("Descriptive statistics"),
    _("Describe the variables: statistics, normality, frequencies and correlations."),
    DescribeOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
describe = ANALYSIS.function()
