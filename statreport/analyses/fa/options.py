from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field

from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.options import Count, Help
from statreport.ordination.dimensions import AxisOptions

Extraction: TypeAlias = Literal["pc", "paf", "minres", "ml"]
Rotation: TypeAlias = Literal["varimax", "none", "quartimax", "equamax", "oblimin", "promax"]


class FactorOptions(AxisOptions):
    factors: Annotated[
        Count | None, Help(_("Factors"), _("How many factors to extract; by default parallel analysis decides."), "K")
    ] = None
    correlation: Annotated[
        Literal["pearson", "spearman", "polychoric"],
        Help(
            _("Correlation"),
            _("Pearson's correlations of the values, Spearman's of their ranks, or polychoric ones for ratings."),
            choices={
                "pearson": _("Pearson's correlations"),
                "spearman": _("Spearman's correlations"),
                "polychoric": _("Polychoric correlations"),
            },
        ),
    ] = "pearson"
    extraction: Annotated[
        Extraction,
        Help(
            _("Extraction"),
            _("Principal components, principal axes, minimum residuals or maximum likelihood."),
            choices={
                "pc": _("Principal components"),
                "paf": _("Principal axes"),
                "minres": _("Minimum residuals"),
                "ml": _("Maximum likelihood"),
            },
        ),
    ] = "pc"
    rotation: Annotated[
        Rotation,
        Help(
            _("Rotation"),
            _("How the factors are rotated; oblimin and promax let them correlate."),
            choices={name: name.capitalize() for name in get_args(Rotation)} | {"none": _("None")},
        ),
    ] = "varimax"
    normalize: Annotated[
        bool, Help(_("Kaiser normalization"), _("Give every variable the same weight in the rotation."))
    ] = True
    sort: Annotated[bool, Help(_("Sorted loadings"), _("Sort the variables by the factor that they load on."))] = False
    cases: Annotated[
        Annotated[int, Field(ge=3, le=10**12)] | None,
        Help(_("Number of cases"), _("How many cases a correlation matrix was computed from."), "N"),
    ] = None

    def check(self) -> None:
        super().check()
        if self.input == "correlations" and self.cases is None:
            message = _("A correlation matrix doesn't tell how many cases it comes from. Give that with {--cases}.")
            raise StatreportError(message, "cases")
        if self.input == "correlations" and self.correlation != "pearson":
            message = _("A correlation matrix is analysed as it is. Leave out {--correlation}.")
            raise StatreportError(message, "correlation")
        if self.input == "data" and self.cases is not None:
            message = _(
                "The option {--cases} belongs to a correlation matrix. Add {--input correlations}, or leave it out."
            )
            raise StatreportError(message, "cases")
