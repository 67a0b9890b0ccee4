"""What a multiple correspondence analysis shows, in words."""

import numpy as np

from statreport.analyses.mca.compute import MultipleCorrespondence
from statreport.analyses.mca.tables import RARE_PERCENT
from statreport.core.language import Message, _, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.ordination.adequacy import SIGNIFICANT, p_phrase
from statreport.ordination.correspondence import (
    MINOR_DIMENSION,
    READ_DIMENSIONS,
    SMALL_EXPECTED,
    SMALL_SHARE,
    few,
    opposition,
)
from statreport.ordination.loadings import ends_sentences

NEAR_THE_TOP = 0.75  # of a dimension's largest correlation ratio
NOTABLE_DIMENSION = 10.0  # per cent of the adjusted inertia
NOTABLE_Z = 1.96
LONE_PAIR = 0.01  # of one pair's p, times the number of pairs
_KEY_DIMENSIONS = 2


def _by_chance(result: MultipleCorrespondence) -> bool:
    return bool(result.test["p"].iloc[0] >= SIGNIFICANT)


def _association(result: MultipleCorrespondence) -> Message:
    test = result.test.iloc[0]
    figures = _("χ² = {chi2:.2f}, df = {df}, {p}", chi2=test["chi2"], df=int(test["df"]), p=p_phrase(test["p"]))
    first, second, p = result.surest_pair
    if _by_chance(result) and p < LONE_PAIR:
        return _(
            "Taken together, these variables can't be told from independent ones ({test}), so most of the map may be "
            "chance. But {first} and {second} are clearly associated (Cramér's V = {v:.2f}).",
            test=figures,
            first=result.associations.index[first],
            second=result.associations.index[second],
            v=result.associations.iloc[first, second],
        )
    if _by_chance(result):
        return _(
            "The data show no structure: the test ({test}) can't tell these variables from independent ones, so the "
            "maps may show only chance.",
            test=figures,
        )
    return _("The variables are associated beyond chance ({test}).", test=figures)


def _telling(result: MultipleCorrespondence) -> int:
    """How many of the kept dimensions are above the average eigenvalue."""
    return int(result.inertias["adjusted"].iloc[: result.count].notna().sum())


def _shown(result: MultipleCorrespondence) -> list[Message]:
    plain = ngettext(
        "{n} dimension shows {percent:.2f}% of the inertia.",
        "{n} dimensions show {percent:.2f}% of the inertia.",
        result.count,
        percent=result.inertias["cumulative_percent"].iloc[result.count - 1],
    )
    if _by_chance(result) or not _telling(result):
        return [plain]
    adjusted = _(
        "By Greenacre's adjustment, a fairer measure that counts only the association between different variables, "
        "the share is {percent:.2f}%.",
        percent=result.inertias["adjusted_cumulative"].iloc[_telling(result) - 1],
    )
    return [plain, adjusted]


def key(result: MultipleCorrespondence) -> Prose:
    if _by_chance(result):
        yield _association(result)
        return
    yield Finding("inertia", _association(result), *_shown(result))
    major = int((result.inertias["adjusted_percent"] >= MINOR_DIMENSION).sum())
    read = range(min(_telling(result), max(major, 1), _KEY_DIMENSIONS))
    for index in read:
        yield Finding(f"meaning.F{index + 1}", opposition(result.names[index], result.category_points, index))


def variables(result: MultipleCorrespondence) -> Prose:
    yield _association(result)
    if (small := result.test["small_percent"].iloc[0]) > SMALL_SHARE:
        yield _(
            "The test is only approximate, because {percent:.1f}% of the expected counts are below {limit}.",
            percent=small,
            limit=SMALL_EXPECTED,
        )
    if not _by_chance(result) and result.q > 2:
        first, second = divmod(int(np.triu(result.associations, 1).argmax()), result.q)
        yield _(
            "The closest pair is {first} and {second} (Cramér's V = {v:.2f}).",
            first=result.associations.index[first],
            second=result.associations.index[second],
            v=result.associations.iloc[first, second],
        )
    if len(rare := result.frequencies.index[result.frequencies["percent"] < RARE_PERCENT]):
        yield _(
            "These categories are rare, and may pull a dimension towards their few cases: {names}. "
            "Consider merging them with others.",
            names=listed(rare, 8),
        )


def inertia(result: MultipleCorrespondence) -> Prose:
    yield from _shown(result)
    notable = int((result.inertias["adjusted_percent"] >= NOTABLE_DIMENSION).sum())
    if notable > result.count and not _by_chance(result):
        yield _(
            "The next dimension holds another {percent:.2f}% of the adjusted inertia, so {--dimensions} {count} is "
            "worth a look.",
            percent=result.inertias["adjusted_percent"].iloc[result.count],
            count=notable,
        )


def meaning(result: MultipleCorrespondence) -> Prose:
    if _by_chance(result):
        yield _("As the association may be chance, the dimensions are given without an interpretation.")
        return
    for index in range(min(_telling(result), READ_DIMENSIONS)):
        if index and (share := result.inertias["adjusted_percent"].iloc[index]) < MINOR_DIMENSION:
            values = {"factor": result.names[index], "percent": share}
            slight = _(
                "{factor} carries only {percent:.2f}% of the adjusted inertia, too little to interpret.", **values
            )
            yield Finding(f"F{index + 1}", slight)
            continue
        ratios = result.correlation_ratios.iloc[:, index].sort_values(ascending=False, kind="stable")
        leading = _(
            "It depends most on {names} (η² up to {ratio:.2f}).",
            names=few(list(ratios.index[ratios >= NEAR_THE_TOP * ratios.iloc[0]])),
            ratio=ratios.iloc[0],
        )
        ends = ends_sentences(result.case_points.principal[:, index], result.case_points.names)
        yield Finding(f"F{index + 1}", opposition(result.names[index], result.category_points, index), leading, *ends)
    if _telling(result) < result.count:
        yield _(
            "These dimensions are no stronger than the average one, and show no association: {names}.",
            names=result.names[_telling(result) :],
        )


def cases(result: MultipleCorrespondence) -> Prose:
    yield _(
        "Each case lies in the direction of its own categories. Cases: {cases}. Different combinations of "
        "categories among them: {count}.",
        count=result.active.combinations(),
        cases=result.n,
    )


def supplementary(result: MultipleCorrespondence) -> Prose:
    points, counts = result.extra_points, result.extra.counts
    # Lebart's test value: how far the mean of so many cases drawn at random would stray.
    values = points.principal * np.sqrt(counts * (result.n - 1) / np.maximum(result.n - counts, 1))[:, None]
    yield _("Supplementary points are placed by their profiles, but have no say in the dimensions.")
    for name, column in zip(result.names[:READ_DIMENSIONS], values.T, strict=False):
        if len(far := points.names[np.abs(column) > NOTABLE_Z]):
            yield _(
                "{factor} puts these farther from the centre than chance would: {names}.",
                factor=name,
                names=listed(far, 8),
            )
    if not (np.abs(values[:, :READ_DIMENSIONS]) > NOTABLE_Z).any():
        yield _("No point lies farther from the centre than chance would put it.")


FINDINGS: Findings[MultipleCorrespondence] = named(key, variables, inertia, meaning, cases, supplementary)
