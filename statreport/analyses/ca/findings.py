"""What a correspondence analysis shows, in words."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from statreport.analyses.ca.compute import Correspondence
from statreport.analyses.ca.tables import NOTABLE_RESIDUAL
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
    poles,
    poorly_shown,
)

MODERATE, STRONG = 0.3, 0.5  # Cohen's w, the root of the inertia, unless Cramér's V is below the next
SLIGHT_V = 0.1
ENOUGH_INERTIA = 70.0
SEPARATE = 1 - 1e-9
_NAMED_EXTRAS = 6


def _by_chance(result: Correspondence) -> bool:
    return bool(result.test["p"].iloc[0] >= SIGNIFICANT)


def _association(result: Correspondence) -> Iterator[Message]:
    test = result.test.iloc[0]
    figures = _("χ² = {chi2:.2f}, df = {df}, {p}", chi2=test["chi2"], df=int(test["df"]), p=p_phrase(test["p"]))
    if _by_chance(result):
        yield _(
            "The table shows no structure beyond chance: the test ({test}) can't tell its rows and columns from "
            "independent ones.",
            test=figures,
        )
        return
    if result.whole_numbers:
        yield _("Rows and columns are associated beyond chance ({test}).", test=figures)
    if test["cramer_v"] >= STRONG:
        yield _("The association is strong (Cramér's V = {v:.2f}).", v=test["cramer_v"])
    elif test["cramer_v"] >= MODERATE or (test["inertia"] >= MODERATE**2 and test["cramer_v"] >= SLIGHT_V):
        yield _("The association is moderate (Cramér's V = {v:.2f}).", v=test["cramer_v"])
    else:
        yield _("The association is weak (Cramér's V = {v:.2f}).", v=test["cramer_v"])


def _shown(result: Correspondence) -> Message:
    return ngettext(
        "{n} dimension shows {percent:.2f}% of the inertia, which is how much the profiles differ.",
        "{n} dimensions show {percent:.2f}% of the inertia, which is how much the profiles differ.",
        result.count,
        percent=result.eigenvalues["cumulative_percent"].iloc[result.count - 1],
    )


def _reading(result: Correspondence, index: int) -> list[Message]:
    rows, columns = result.row_points, result.column_points
    if crossed := result.counts.crossed:  # two variables may have categories of the same name
        rows = replace(rows, names=f"{crossed[0]} = " + rows.names)
        columns = replace(columns, names=f"{crossed[1]} = " + columns.names)
    sentences = [opposition(result.names[index], rows, index)]
    high, low = poles(columns, index)
    if high and low:
        sentences.append(
            _("Columns on its positive side: {high}; on its negative side: {low}.", high=few(high), low=few(low))
        )
    elif high:
        sentences.append(_("Columns on its positive side: {names}.", names=few(high)))
    else:
        sentences.append(_("Columns on its negative side: {names}.", names=few(low)))
    return sentences


def key(result: Correspondence) -> Prose:
    yield Finding("counts", *_association(result))
    yield Finding("inertia", _shown(result))
    read = [0, 1] if result.count > 1 and result.eigenvalues["percent"].iloc[1] >= MINOR_DIMENSION else [0]
    caution = [_("As the association may be chance, what follows describes only this sample.")]
    for index in read[: 1 if _by_chance(result) else 2]:
        yield Finding(f"meaning.F{index + 1}", *caution * _by_chance(result), *_reading(result, index))


def counts(result: Correspondence) -> Prose:
    yield from list(_association(result))
    small = result.test["small_percent"].iloc[0]
    if result.whole_numbers and small > SMALL_SHARE:
        yield _(
            "The test is only approximate, because {percent:.1f}% of the expected counts are below {limit}.",
            percent=small,
            limit=SMALL_EXPECTED,
        )
    if result.whole_numbers and not _by_chance(result) and (cells := list(_striking_cells(result))):
        yield Finding("cells", *cells)


def _striking_cells(result: Correspondence) -> Iterator[Message]:
    residuals = result.residuals.to_numpy()
    for sign in (1, -1):
        row, column = divmod(int((sign * residuals).argmax()), residuals.shape[1])
        values = {
            "row": str(result.observed.index[row]),
            "column": result.observed.columns[column],
            "observed": int(result.observed.to_numpy()[row, column]),
            "expected": result.expected.iloc[row, column],
        }
        if residuals[row, column] > NOTABLE_RESIDUAL and sign > 0:
            yield _(
                "The clearest excess is in the row '{row}' and the column '{column}': {observed}, where independence "
                "would give {expected:.2f}.",
                **values,
            )
        elif residuals[row, column] < -NOTABLE_RESIDUAL and sign < 0:
            yield _(
                "The clearest shortfall is in the row '{row}' and the column '{column}': {observed}, where "
                "independence would give {expected:.2f}.",
                **values,
            )


def inertia(result: Correspondence) -> Prose:
    cumulative = result.eigenvalues["cumulative_percent"]
    yield _shown(result)
    if result.count == len(cumulative):
        yield _("The table has no further dimension, so nothing is lost.")
    elif cumulative.iloc[result.count - 1] < ENOUGH_INERTIA:
        yield _(
            "Much is left out: to pass {limit:.0f}%, give {--dimensions} {count}.",
            limit=ENOUGH_INERTIA,
            count=int((cumulative < ENOUGH_INERTIA).sum()) + 1,
        )
    elif result.count > 1 and cumulative.iloc[0] >= ENOUGH_INERTIA:
        yield _("The first alone shows {percent:.2f}%, and so tells most of it.", percent=cumulative.iloc[0])
    if result.inertias[0] > SEPARATE:
        yield _(
            "An eigenvalue of 1 means that the table falls into blocks with no counts between them. Analyse them apart."
        )


def meaning(result: Correspondence) -> Prose:
    if _by_chance(result):
        yield _("As the association may be chance, what follows describes only this sample.")
    for index, share in enumerate(result.eigenvalues["percent"].iloc[: min(result.count, READ_DIMENSIONS)]):
        if index and share < MINOR_DIMENSION:
            values = {"factor": result.names[index], "percent": share}
            reading = [_("{factor} carries only {percent:.2f}% of the inertia, too little to interpret.", **values)]
        else:
            reading = [*_reading(result, index), _("It carries {percent:.2f}% of the inertia.", percent=share)]
        yield Finding(f"F{index + 1}", *reading)
    if poor := poorly_shown(result.row_points) + poorly_shown(result.column_points):
        names = listed(poor, 8)
        yield Finding(
            "poor",
            _("The kept dimensions show these points poorly, so read their places with care: {names}.", names=names),
        )


def supplementary(result: Correspondence) -> Prose:
    yield _("Supplementary points are placed by their profiles, but have no say in the dimensions.")
    for extras, active in (
        (result.extra_row_points, result.row_points),
        (result.extra_column_points, result.column_points),
    ):
        for name, place in zip(extras.names[:_NAMED_EXTRAS], extras.principal, strict=False):
            nearest = active.names[int(np.square(active.principal - place).sum(axis=1).argmin())]
            yield _("In the map, '{name}' lies nearest to '{other}'.", name=str(name), other=str(nearest))


def profiles(result: Correspondence) -> Prose:
    rows, columns = result.row_points, result.column_points
    yield _(
        "A profile is a row or a column in per cent of its own total. The row '{row}' and the column '{column}' "
        "differ most from the average profile.",
        row=str(rows.names[int(rows.squared_distances.argmax())]),
        column=str(columns.names[int(columns.squared_distances.argmax())]),
    )


FINDINGS: Findings[Correspondence] = named(key, counts, profiles, inertia, meaning, supplementary)
