"""Correspondence analysis."""

from typing import TYPE_CHECKING

from statreport.analyses.ca.options import CaOptions
from statreport.analysis import Analysis
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.ca.compute import Correspondence
    from statreport.core.dataset import Dataset


def _fit(data: "Dataset", options: CaOptions) -> "Correspondence":
    from statreport.analyses.ca.compute import fit

    return fit(data, options)


ANALYSIS = Analysis(
    "ca",
    _("Correspondence analysis"),
    _("Map the rows and columns of a table of counts, or two columns of categories."),
    CaOptions,
    _fit,
    needs="counts",
)
ca = ANALYSIS.function()
