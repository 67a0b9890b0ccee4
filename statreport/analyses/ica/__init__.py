"""Independent component analysis."""

from typing import TYPE_CHECKING

from statreport.analyses.ica.options import IcaOptions
from statreport.analysis import Analysis
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.ica.compute import IndependentComponents
    from statreport.core.dataset import Dataset


def _fit(data: "Dataset", options: IcaOptions) -> "IndependentComponents":
    from statreport.analyses.ica.compute import fit

    return fit(data, options)


ANALYSIS = Analysis(
    "ica",
    _("Independent component analysis"),
    _("Separate mixed signals into independent sources."),
    IcaOptions,
    _fit,
)
ica = ANALYSIS.function()
