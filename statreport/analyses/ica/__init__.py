"""Independent component analysis."""

from typing import TYPE_CHECKING

from statreport.analyses.ica.options import IcaOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.ica import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "ica",
    _("Independent component analysis"),
    _("Separate mixed signals into independent sources."),
    IcaOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
ica = ANALYSIS.function()
