"""Multidimensional scaling."""

from typing import TYPE_CHECKING

from statreport.analyses.mds.options import MdsOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.mds import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "mds",
    _("Multidimensional scaling"),
    _("Draw a map whose distances follow those between the objects."),
    MdsOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
    inputs=("data", "distances", "correlations"),
)
mds = ANALYSIS.function()
