"""Multidimensional scaling."""

from typing import TYPE_CHECKING

from statreport.analyses.mds.options import MdsOptions
from statreport.analysis import Analysis
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.mds.compute import Configuration
    from statreport.core.dataset import Dataset


def _fit(data: "Dataset", options: MdsOptions) -> "Configuration":
    from statreport.analyses.mds.compute import fit

    return fit(data, options)


ANALYSIS = Analysis(
    "mds",
    _("Multidimensional scaling"),
    _("Draw a map whose distances follow those between the objects."),
    MdsOptions,
    _fit,
    inputs=("data", "distances", "correlations"),
)
mds = ANALYSIS.function()
