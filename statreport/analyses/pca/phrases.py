"""Phrases that the PCA's tables, figures and findings share."""

from statreport.analyses.pca.compute import Pca
from statreport.analyses.pca.options import MATRIX_NAMES
from statreport.core.language import Message, Text, _, listed_cases, ngettext
from statreport.plots.plane import largest

_NAMED_CASES = 6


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


def explained(result: Pca, count: int) -> Message:
    percent = result.eigenvalues["cumulative_percent"].iloc[count - 1]
    if count == 1:
        return _("The first principal component (factor) explains {percent:.2f}% of the variance.", percent=percent)
    if count == 2:
        return _(
            "The first two principal components (factors) explain {percent:.2f}% of the variance.", percent=percent
        )
    return ngettext(
        "The first {n} principal component (factor) explains {percent:.2f}% of the variance.",
        "The first {n} principal components (factors) explain {percent:.2f}% of the variance.",
        count,
        percent=percent,
    )


def off_the_map(result: Pca) -> tuple[int, Text]:
    """How many cases pass a critical value of the outlier map, and the farthest of them."""
    if not result.solution.robust:
        return 0, ""
    far = result.solution.robust.outlyingness
    count = int((far > 1).sum())
    return count, listed_cases(result.active.cases[largest(far, min(count, _NAMED_CASES + 1))], _NAMED_CASES, count)


def robust_outliers(result: Pca) -> Message:
    count, names = off_the_map(result)
    if not count:
        return _("No case is an outlier with respect to the robust components.")
    return ngettext(
        "There is one outlier with respect to the robust components: {names}.",
        "There are {n} outliers with respect to the robust components: {names}.",
        count,
        names=names,
    )
