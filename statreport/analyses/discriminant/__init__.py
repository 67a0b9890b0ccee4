"""Linear and quadratic discriminant analysis."""

from typing import TYPE_CHECKING

from statreport.analyses.discriminant.options import DiscriminantOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.discriminant import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "discriminant",
    _("Discriminant analysis"),
    _("Find what tells known groups apart, and classify cases."),
    DiscriminantOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
discriminant = ANALYSIS.function()
