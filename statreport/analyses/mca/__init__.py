"""Multiple correspondence analysis."""

from typing import TYPE_CHECKING

from statreport.analyses.mca.options import McaOptions
from statreport.analysis import Analysis
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.mca.compute import MultipleCorrespondence
    from statreport.core.dataset import Dataset


def _fit(data: "Dataset", options: McaOptions) -> "MultipleCorrespondence":
    from statreport.analyses.mca.compute import fit

    return fit(data, options)


ANALYSIS = Analysis(
    "mca",
    _("Multiple correspondence analysis"),
    _("Map the categories of several columns, and the cases that have them."),
    McaOptions,
    _fit,
    needs="categories",
)
mca = ANALYSIS.function()
