"""What the sources are like, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.ica.compute import IndependentComponents
from statreport.core.language import Message, _, cite, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.ordination.loadings import contrast

CASES_PER_WEIGHT = 10
WHOLE = 99.995  # per cent; prints as 100.00
_DESCRIBED = 10


def key(result: IndependentComponents) -> Prose:
    yield Finding("sources", _structure(result), *_doubts(result))
    for index in _separated(result)[:_DESCRIBED]:
        meaning = [] if result.shapes[index] == "one_case" else [_meaning(result, index)]
        yield Finding(f"sources.IC{index + 1}", _shape(result, index), *meaning)


def _separated(result: IndependentComponents) -> list[int]:
    return [index for index, shape in enumerate(result.shapes) if shape != "gaussian"]


def _structure(result: IndependentComponents) -> Message:
    clear, verdict = len(_separated(result)), result.verdicts["structure"]
    if verdict == "none":
        return _("No source differs from a normal distribution by more than chance, so none can be separated.")
    if verdict == "outliers":
        return _("The only departures from a normal distribution are due to single outlying cases.")
    if clear == result.count:
        return ngettext(
            "The one source that was sought is clearly non-Gaussian.",
            "The variables were separated into {n} independent sources, each clearly non-Gaussian.",
            clear,
        )
    return ngettext(
        "Of the {count} sources, {n} is clearly non-Gaussian.",
        "Of the {count} sources, {n} are clearly non-Gaussian.",
        clear,
        count=result.count,
    )


def _shape(result: IndependentComponents, index: int) -> Message:
    row, values = result.statistics.iloc[index], result.sources.iloc[:, index].to_numpy()
    sentences = {
        "one_case": _("{source} mainly reflects the outlying case {case} (kurtosis {kurtosis:.2f})."),
        "bimodal": _("{source} has a bimodal distribution (kurtosis {kurtosis:.2f})."),
        "right_skewed": _("{source} is skewed to the right (skewness {skewness:.2f})."),
        "left_skewed": _("{source} is skewed to the left (skewness {skewness:.2f})."),
        "flat": _("{source} has lighter tails than a normal distribution (kurtosis {kurtosis:.2f})."),
        "peaked": _("{source} has heavier tails than a normal distribution (kurtosis {kurtosis:.2f})."),
    }
    sentence = sentences[result.shapes[index]].filled(kurtosis=row["kurtosis"], skewness=row["skewness"])
    return sentence.filled(source=result.names[index], case=str(result.dataset.cases[int(np.abs(values).argmax())]))


def _doubts(result: IndependentComponents) -> Iterator[Message]:
    if result.verdicts["structure"] in ("none", "outliers"):
        return
    if result.verdicts["structure"] == "partial":
        yield _("The others may be arbitrary mixtures, and are not interpreted.")
    if not result.rotation.converged:
        yield _("The iteration did not converge, so the sources are only approximate.")
    if result.dataset.n < CASES_PER_WEIGHT * result.count**2:
        yield _("There are few cases for this many sources, so another sample could give different ones.")


def sources(result: IndependentComponents) -> Prose:
    yield cite(_structure(result), table="statistics", figure="histograms")
    yield from _doubts(result)
    if (percent := result.fit["percent"].iloc[0]) < WHOLE:
        yield _(
            "The sources were sought in principal components that hold {percent:.2f}% of the variance.", percent=percent
        )
    if shapes := [_shape(result, index) for index in _separated(result)[:_DESCRIBED]]:
        normal = np.flatnonzero(result.gaussian) + 1
        others = ngettext(
            "Source {numbers} cannot be distinguished from a normal distribution.",
            "Sources {numbers} cannot be distinguished from a normal distribution.",
            len(normal),
            numbers=listed(normal),
        )
        yield Finding("shapes", *shapes, *([others] if len(normal) else []))


def mixing(result: IndependentComponents) -> Prose:
    described = _separated(result)[:_DESCRIBED]
    if not described:
        yield _("Since the sources are Gaussian, these weights are only one of many equally good solutions.")
    for index in described:
        yield _meaning(result, index) if index else cite(_meaning(result, index), table="loadings")


def _meaning(result: IndependentComponents, index: int) -> Message:
    return contrast(result.names[index], result.loadings.iloc[:, index])


def conclusion(result: IndependentComponents) -> Prose:
    sentences = {
        "clear": _(
            "The variables can be described as weighted sums of sources that are unique up to order, sign and scale."
        ),
        "partial": _(
            "The data determine only some of the sources; the rest of the variance cannot be told from normal noise."
        ),
        "outliers": _("Independent component analysis reveals outlying cases in these data, but no hidden sources."),
        "none": _("Independent component analysis adds nothing to principal components for these data."),
    }
    yield Finding("sources", sentences[result.verdicts["structure"]])


FINDINGS: Findings[IndependentComponents] = named(key, sources, mixing, conclusion)
