"""Outlying cases, by classical and robust Mahalanobis distances."""

from typing import TYPE_CHECKING

from statreport.analyses.outliers.options import OutlierOptions
from statreport.analysis import Analysis
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.outliers.compute import Outliers
    from statreport.core.dataset import Dataset


def _fit(data: "Dataset", options: OutlierOptions) -> "Outliers":
    from statreport.analyses.outliers.compute import Outliers
    from statreport.analyses.outliers.screening import screen

    return Outliers(data, options, screen(data, options))


ANALYSIS = Analysis(
    "outliers", _("Outlying cases"), _("Find the cases that lie far from the rest."), OutlierOptions, _fit
)
outliers = ANALYSIS.function()
