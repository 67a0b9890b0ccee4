"""Rankings by a synthetic measure (linear ordering)."""

from typing import TYPE_CHECKING

from statreport.analyses.rank.options import RankOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.rank import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "rank",
    _("Linear ordering"),
    _("Rank the cases from best to worst by a synthetic measure of several variables."),
    RankOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
rank = ANALYSIS.function()
