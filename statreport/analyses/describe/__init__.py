"""Descriptive statistics and correlations."""

from typing import TYPE_CHECKING

from statreport.analyses.describe.options import DescribeOptions
from statreport.analysis import Analysis
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.describe.compute import Description
    from statreport.core.dataset import Dataset


def _fit(data: "Dataset", options: DescribeOptions) -> "Description":
    from statreport.analyses.describe.compute import Description

    return Description(data, options)


ANALYSIS = Analysis(
    "describe", _("Descriptive statistics"), _("Describe the variables and their correlations."), DescribeOptions, _fit
)
describe = ANALYSIS.function()
