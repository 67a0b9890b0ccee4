"""Phrases that the PCA's tables, figures and findings share."""

from typing import TYPE_CHECKING

import numpy as np

from statreport.analyses.pca.compute import Pca
from statreport.analyses.pca.options import MATRIX_NAMES
from statreport.core.arrays import Floats
from statreport.core.language import LISTED_NAMES, Message, Text, _, listed, ngettext
from statreport.plots.plane import largest

if TYPE_CHECKING:
    from statreport.numerics.robust_pca import RobustComponents


def eigenvalues_of(result: Pca) -> Message:
    return {
        "correlation": _("Eigenvalues of the correlation matrix"),
        "covariance": _("Eigenvalues of the covariance matrix"),
        "uncentered": _("Eigenvalues of the uncentred matrix"),
        "within": _("Eigenvalues of the within-group covariance matrix"),
    }[result.options.matrix]


def active_only(result: Pca) -> Text:
    return _robustly(result, _("Active variables only"))


def basis(result: Pca) -> Text:
    return _robustly(result, MATRIX_NAMES[result.options.matrix])


def _robustly(result: Pca, text: Message) -> Message:
    robust = result.options.robust
    return text if robust == "none" else _("{basis}; robust method: {method}", basis=text, method=robust.upper())


def compared(result: Pca) -> tuple[Message, Message]:
    """The names of this solution and of its baseline."""
    return (_("Robust"), _("Classical")) if result.solution.robust else (_("Within groups"), _("All cases together"))


def carried(result: Pca) -> Message:
    percent = result.eigenvalues["cumulative_percent"].iloc[result.retained - 1]
    if result.retained == 1:
        return _(
            "The first principal component (factor) carries {percent:.2f}% of the total variance.", percent=percent
        )
    return ngettext(
        "The first {n} principal component (factor) carries {percent:.2f}% of the total variance.",
        "The first {n} principal components (factors) carry {percent:.2f}% of the total variance.",
        result.retained,
        percent=percent,
    )


def outlyingness(robust: "RobustComponents") -> Floats:
    """Above 1 for an outlier."""
    orthogonal = robust.orthogonal_distances / robust.orthogonal_cut if robust.orthogonal_cut > 0 else 0.0
    ratios: Floats = np.maximum(robust.score_distances / robust.score_cut, orthogonal)
    return ratios


def robust_outliers(result: Pca) -> Message:
    assert result.solution.robust
    far = outlyingness(result.solution.robust)
    count = int((far > 1).sum())
    if not count:
        return _("The robust components find no outlying case.")
    names = listed(result.active.cases[largest(far, min(count, LISTED_NAMES + 1))], total=count)
    return _("These cases stand apart from the robust components, the farthest first: {names}.", names=names)
