"""Whether the data suit principal components, in words."""

from collections.abc import Iterator

from statreport.analyses.pca.compute import Pca
from statreport.analyses.pca.optional_tables import NOISE_RATIO, WEAK_RATIO
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _, about, cite, joined, ngettext
from statreport.core.presentation import Finding, Prose
from statreport.core.table import LARGEST_SQUARE
from statreport.numerics.dependence import redundant_variables
from statreport.ordination import adequacy


def structure_sentence(result: Pca) -> Message:
    """Why nothing is interpreted, for the first page."""
    flagged = result.structure.flagged
    if flagged is None:
        return _(
            "As a whole, the variables are not correlated beyond chance, so principal components do not reduce them."
        )
    if result.structure.verdict == "outliers":
        return ngettext(
            "The correlations are produced by one outlier ({names}), so the principal components are not interpreted.",
            "The correlations are produced by {n} outliers ({names}), so the principal components are not interpreted.",
            flagged.count,
            names=flagged.names,
        )
    return ngettext(
        "The correlations are hidden by one outlier ({names}), so the principal components are not interpreted.",
        "The correlations are hidden by {n} outliers ({names}), so the principal components are not interpreted.",
        flagged.count,
        names=flagged.names,
    )


def suitability(result: Pca) -> Prose:
    try:
        found = result.suitability
    except NotComputableError as error:
        yield joined([error.message])
        yield _("The principal components themselves are not affected.")
        yield from _without_flagged(result)
        yield from _without_redundant(result)
        return
    yield adequacy.sphericity(found)
    significant = found.test.p < adequacy.SIGNIFICANT
    if result.structure.flagged:
        yield from _without_flagged(result)
    elif significant and result.interpreted:
        yield from adequacy.sampling_adequacy(found)
    elif significant:
        yield _("However, the correlations are weak, and parallel analysis finds no factor in them.")


def _without_flagged(result: Pca) -> Iterator[Message]:
    if (flagged := result.structure.flagged) is None:
        return
    found = flagged.rest.test
    if flagged.rest.related:
        yield ngettext(
            "Without one outlier ({names}), however, the variables are correlated beyond chance.",
            "Without {n} outliers ({names}), however, the variables are correlated beyond chance.",
            flagged.count,
            names=flagged.names,
        )
    else:
        yield ngettext(
            "Without one outlier ({names}), however, the variables are not correlated beyond chance.",
            "Without {n} outliers ({names}), however, the variables are not correlated beyond chance.",
            flagged.count,
            names=flagged.names,
        )
    if found:
        figures = adequacy.chi2_figures(found.chi2, found.df, found.p)
        yield _("For the remaining cases, Bartlett's test gives {test}.", test=figures)
    if not flagged.rest.related and found and found.p < adequacy.SIGNIFICANT:
        yield _("Parallel analysis finds no factor in them.")
    if not result.interpreted:
        yield _("For components that outliers don't decide, use {--robust robpca} or {--exclude-cases}.")


def _without_redundant(result: Pca) -> Prose:
    """The tests of a singular matrix, made on the variables that don't follow from others."""
    n, variables = result.effective_cases, result.active.variables
    if n <= len(variables) or len(variables) > LARGEST_SQUARE:
        return
    gone = redundant_variables(result.correlation).tolist()
    if len(variables) - len(gone) < 2:
        return
    opening = about(
        "The assumptions were therefore checked without {names}.",
        "The assumptions were therefore checked without {names}.",
        variables[gone],
    )
    yield Finding("reduced", opening, *adequacy.findings(adequacy.without(result.correlation, n, variables, gone)))


def noise(result: Pca) -> Prose:
    if result.signal_to_noise is None:
        return
    ratios, sentences = result.signal_to_noise["ratio"], []
    if len(lost := ratios.index[ratios < NOISE_RATIO]):
        sentences.append(
            about("The variable {names} is mostly noise.", "The variables {names} are mostly noise.", lost)
        )
    if len(weak := ratios.index[ratios.between(NOISE_RATIO, WEAK_RATIO)]):
        sentences.append(
            about("The variable {names} has a weak signal.", "The variables {names} have a weak signal.", weak)
        )
    first, *others = sentences or [_("Every variable with a detection limit has a clear signal.")]
    yield cite(first, table="signal_to_noise")
    yield from others
    if sentences and not result.options.weights:
        yield _(
            "The recommended weights were not applied. To apply the recommended weights, give them with {--weights}."
        )
