"""Correspondence analysis."""

from typing import TYPE_CHECKING

from statreport.analyses.ca.options import CaOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.ca import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "ca",
    _("Correspondence analysis"),
    _("Map the rows and columns of a table of counts, or two columns of categories."),
    CaOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
ca = ANALYSIS.function()
