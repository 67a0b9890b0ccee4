"""Principal component analysis."""

from typing import TYPE_CHECKING

from statreport.analyses.pca.options import PcaOptions
from statreport.analysis import Analysis
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.pca.compute import Pca
    from statreport.core.dataset import Blocks, Dataset


def _fit(dataset: "Dataset", options: PcaOptions) -> "Pca":
    from statreport.analyses.pca.compute import fit

    return fit(dataset, options)


def _fit_blocks(blocks: "Blocks", options: PcaOptions) -> "Pca | None":
    from statreport.analyses.pca.streaming import fit_blocks

    return fit_blocks(blocks, options)


ANALYSIS = Analysis(
    "pca",
    _("Principal component analysis"),
    _("Sum up many variables in a few principal components."),
    PcaOptions,
    _fit,
    fit_blocks=_fit_blocks,
)
pca = ANALYSIS.function()
