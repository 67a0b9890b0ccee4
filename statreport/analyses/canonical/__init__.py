"""Canonical correlation analysis."""

from typing import TYPE_CHECKING

from statreport.analyses.canonical.options import CanonicalOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.canonical import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "canonical",
    _("Canonical correlation analysis"),
    _("Relate one set of variables to another."),
    CanonicalOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
canonical = ANALYSIS.function()
