from typing import Annotated, Literal

from statreport.core.data_options import DataOptions
from statreport.core.language import _
from statreport.core.options import CaseSelection, Help, Variables
from statreport.models.options import Categories


class DescribeOptions(DataOptions):
    needs = "any"

    correlation: Annotated[
        Literal["pearson", "spearman", "kendall"],
        Help(
            _("Correlation"),
            _("Pearson's correlation of the values, or Spearman's or Kendall's of their ranks."),
            choices={"pearson": "Pearson", "spearman": "Spearman", "kendall": "Kendall"},
        ),
    ] = "pearson"
    scatter: Annotated[
        Variables,
        Help(_("Scatter plot"), _("Two variables to plot with their line; by default the most correlated."), "X,Y"),
    ] = ()
    stars: Annotated[
        CaseSelection, Help(_("Star plots"), _("The cases to draw as stars; by default all of a small table."))
    ] = ()
    categories: Categories = ()
