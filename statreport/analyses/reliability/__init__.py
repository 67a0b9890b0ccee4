"""The reliability of a scale that sums several items."""

from typing import TYPE_CHECKING

from statreport.analyses.reliability.options import ReliabilityOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.reliability import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "reliability",
    _("Reliability analysis"),
    _("Check by Cronbach's α whether the items of a questionnaire can be summed to one scale."),
    ReliabilityOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
reliability = ANALYSIS.function()
