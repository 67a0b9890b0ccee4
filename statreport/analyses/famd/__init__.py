"""Factor analysis of mixed data."""

from typing import TYPE_CHECKING

from statreport.analyses.famd.options import FamdOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.famd import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "famd",
    _("Factor analysis of mixed data"),
    _("Map the cases of a table that has both numbers and categories."),
    FamdOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
famd = ANALYSIS.function()
