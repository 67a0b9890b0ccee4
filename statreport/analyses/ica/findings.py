"""What the sources are like, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.ica.compute import IndependentComponents
from statreport.core.language import Message, _, joined, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.ordination.loadings import contrast, sides

TWO_PEAKS = -1.35  # a uniform distribution has -1.2
SKEWED = 1.0
ONE_CASE, ONE_CASE_VARIANCE = 0.5, 0.25  # its shares of the sum of fourth powers, and of the variance
CASES_PER_WEIGHT = 10
WHOLE = 99.995  # per cent; prints as 100.00
_DESCRIBED, _KEY_DESCRIBED = 6, 3


def _clear(result: IndependentComponents) -> list[int]:
    return [int(index) for index in np.flatnonzero(~result.gaussian)]


def _verdict(result: IndependentComponents) -> Message:
    clear = len(_clear(result))
    if not clear:
        return _(
            "No source differs from a normal distribution by more than chance, so ICA finds no structure here: any "
            "rotation of the principal components would do as well."
        )
    if clear == result.count:
        return ngettext(
            "ICA found {n} source, which is clearly not Gaussian.",
            "ICA separated the variables into {n} sources, all of them clearly not Gaussian, as the method requires.",
            clear,
        )
    if clear == result.count - 1:
        return _(
            "ICA separated the variables into sources of which all but one ({clear} of {count}) are clearly not "
            "Gaussian. The method allows one Gaussian source.",
            clear=clear,
            count=result.count,
        )
    return _(
        "Only some of the sources ({clear} of {count}) are clearly not Gaussian. The others may be arbitrary mixtures "
        "and should not be interpreted.",
        clear=clear,
        count=result.count,
    )


def _shape(result: IndependentComponents, index: int) -> Message:
    row, values = result.statistics.iloc[index], result.sources.iloc[:, index].to_numpy()
    fields = {"source": result.names[index], "kurtosis": row["kurtosis"]}
    squares = np.square(values)
    if squares.max() ** 2 > ONE_CASE * (squares @ squares) and squares.max() > ONE_CASE_VARIANCE * squares.sum():
        case = str(result.dataset.cases[int(squares.argmax())])
        return _("{source} mainly reflects one extreme case: {case} (kurtosis {kurtosis:.2f}).", case=case, **fields)
    if row["kurtosis"] < TWO_PEAKS:
        return _(
            "{source} stays mostly near its two extremes, as a wave or two groups do (kurtosis {kurtosis:.2f}).",
            **fields,
        )
    if row["kurtosis"] < 0:
        return _(
            "{source} is flatter than a normal distribution, with short tails (kurtosis {kurtosis:.2f}).", **fields
        )
    if abs(row["skewness"]) > SKEWED:
        return _("{source} has a long tail on one side (kurtosis {kurtosis:.2f}).", **fields)
    return _("{source} is mostly near zero, with occasional large values (kurtosis {kurtosis:.2f}).", **fields)


def _doubts(result: IndependentComponents) -> Iterator[Message]:
    if not result.rotation.converged:
        yield _("The iteration did not converge, so the sources are only approximate.")
    if result.dataset.n < CASES_PER_WEIGHT * result.count**2:
        yield _("There are few cases for this many sources, so another sample could give different ones.")


def key(result: IndependentComponents) -> Prose:
    yield joined([_verdict(result), *(_doubts(result) if _clear(result) else ())])
    for index in _clear(result)[:_KEY_DESCRIBED]:
        yield Finding(f"sources.IC{index + 1}", _shape(result, index))


def sources(result: IndependentComponents) -> Prose:
    yield _(
        "A mixture of independent sources is closer to a normal (Gaussian) distribution than they are, so ICA "
        "looks for the combinations of the variables that are least normal."
    )
    if (percent := result.fit["percent"].iloc[0]) < WHOLE:
        yield _("Together the sources carry {percent:.2f}% of the variance.", percent=percent)
    else:
        yield _("Together the sources carry all of the variance.")
    shapes = [_shape(result, index) for index in _clear(result)[:_DESCRIBED]]
    if shapes and result.gaussian.any():
        numbers = listed(np.flatnonzero(result.gaussian) + 1)
        shapes.append(_("Sources that can't be told from a normal distribution: {numbers}.", numbers=numbers))
    yield Finding("shapes", *(shapes or [_verdict(result)]), *_doubts(result))


def mixing(result: IndependentComponents) -> Prose:
    described = _clear(result)[:_DESCRIBED]
    if not described:
        yield _("Because the sources look Gaussian, these weights are one of many equally good sets.")
        return
    yield joined(_meaning(result, index) for index in described)


def _meaning(result: IndependentComponents, index: int) -> Message:
    loadings, source = result.loadings.iloc[:, index], result.names[index]
    positive, negative = sides(loadings)
    if len(positive) == 1 and not negative:
        name = positive[0]
        return _(
            "{source} shows most in the variable {name} (r = {r:.2f}).", source=source, name=name, r=loadings[name]
        )
    return contrast(source, loadings)


FINDINGS: Findings[IndependentComponents] = named(key, sources, mixing)
