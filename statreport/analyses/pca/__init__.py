"""Principal component analysis."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from statreport.analyses.pca.options import PcaOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.pca import compute, explanations, figures, findings, tables
    from statreport.core.dataset import Dataset


def _fit_blocks(blocks: Iterable["Dataset"], options: PcaOptions) -> "compute.Pca | None":
    from statreport.analyses.pca.streaming import fit_blocks

    return fit_blocks(blocks, options)


ANALYSIS = Analysis(
    "pca",
    _("Principal component analysis"),
    _("Sum up many variables in a few principal components."),
    PcaOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
    fit_blocks=_fit_blocks,
)
pca = ANALYSIS.function()
