"""Multiple correspondence analysis."""

from typing import TYPE_CHECKING

from statreport.analyses.mca.options import McaOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.mca import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "mca",
    _("Multiple correspondence analysis"),
    _("Map the categories of several columns, and the cases that have them."),
    McaOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
mca = ANALYSIS.function()
