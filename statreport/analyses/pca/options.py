from typing import Annotated, Literal

from pydantic import Field

from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.options import Block, CaseSelection, Count, Help, Picks, PositiveByName, Selection, Variables
from statreport.numerics.robust_names import ROBUST_NAMES
from statreport.ordination.dimensions import AxisOptions

MATRIX_NAMES = {
    "correlation": _("Based on correlations"),
    "covariance": _("Based on covariances"),
    "uncentered": _("Based on uncentred cross-products"),
    "within": _("Based on within-group covariances"),
}


class PcaOptions(AxisOptions):
    matrix: Annotated[
        Literal["correlation", "covariance", "uncentered", "within"],
        Help(
            _("Matrix"),
            _("The matrix to decompose. Correlations give every variable an equal say."),
            choices=MATRIX_NAMES,
        ),
    ] = "correlation"
    components: Annotated[
        Count | None,
        Help(_("Components"), _("How many components to keep; by default those above the mean eigenvalue."), "K"),
    ] = None
    robust: Annotated[
        Literal["none", "robpca", "rapca", "mcd", "bacon", "trim", "mve", "s", "m"],
        Help(
            _("Robust method"),
            _("A method whose components outliers can't pull aside."),
            choices={"none": _("None"), "robpca": "ROBPCA", "rapca": "RAPCA", **ROBUST_NAMES},
        ),
    ] = "none"
    supplementary: Annotated[
        Selection,
        Block(gaps="in categories"),
        Help(_("Supplementary variables"), _("Columns to show on the components without shaping them."), "A,B"),
    ] = ()
    supplementary_cases: Annotated[
        CaseSelection, Help(_("Supplementary cases"), _("Cases to show on the components without shaping them."), "1-3")
    ] = ()
    weights: Annotated[
        PositiveByName,
        Picks("columns", fits="variables"),
        Help(_("Weights"), _("Multiply these variables after scaling."), "A=0.25"),
    ] = {}
    priors: Annotated[
        PositiveByName, Help(_("Priors"), _("The groups' weights in the within-group matrix."), example="GROUP=0.5")
    ] = {}
    detection_limits: Annotated[
        PositiveByName,
        Picks("columns", fits="variables"),
        Help(_("Detection limits"), _("Give these variables' signal-to-noise ratios for such limits."), "A=0.05"),
    ] = {}
    variance_share: Annotated[
        float,
        Field(gt=1, le=100),
        Help(_("Share of variance"), _("The percentage that the cumulative variance criterion asks for."), "PERCENT"),
    ] = 70.0
    bootstrap: Annotated[
        Annotated[int, Field(ge=20, le=10_000)] | None,
        Help(_("Bootstrap samples"), _("Add intervals for eigenvalues and loadings from so many samples."), "N"),
    ] = None
    signs: Annotated[
        Literal["svd", "largest"],
        Help(
            _("Signs"),
            _("Keep the signs that STATISTICA and R print, or make each largest coefficient positive."),
            choices={"svd": _("As in STATISTICA and R"), "largest": _("Largest coefficient positive")},
        ),
    ] = "svd"
    min_cos2: Annotated[
        float,
        Field(ge=0, lt=1),
        Help(_("Least cos²"), _("Draw only the cases and variables that a plane shows at least this well."), "0.5"),
    ] = 0.0
    ellipses: Annotated[bool, Help(_("Ellipses"), _("Draw an ellipse round each group."))] = True
    biplot: Annotated[bool, Help(_("Biplot"), _("Draw cases and variables together, at any level of detail."))] = False
    along: Annotated[
        Count | None, Help(_("Cases along a component"), _("Draw the cases along this one component."), "K")
    ] = None
    view_3d: Annotated[
        Variables, Help(_("3D view"), _("Draw the cases in the space of these three variables."), "A,B,C")
    ] = ()
    compare: Annotated[
        bool, Help(_("Compare preparations"), _("Draw biplots under each transform and scaling, classical and robust."))
    ] = False

    def check(self) -> None:
        super().check()
        if self.priors and self.matrix != "within":
            message = _("Priors weigh the groups of {--matrix within}. Add that, or leave them out.")
            raise StatreportError(message, "priors")
        if self.robust != "none" and self.bootstrap:
            raise StatreportError(_("Bootstrap intervals are given for classical components only."), "bootstrap")
        if self.robust != "none" and self.matrix in ("uncentered", "within"):
            message = _("A robust method needs {--matrix correlation} or {--matrix covariance}.")
            raise StatreportError(message, "robust")
