"""How groups differ."""

from typing import TYPE_CHECKING

from statreport.analyses.compare.options import CompareOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.compare import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "compare",
    _("Comparison of groups"),
    _("Test how groups differ: t-tests, ANOVA, rank tests, MANOVA and cross tables."),
    CompareOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
compare = ANALYSIS.function()
