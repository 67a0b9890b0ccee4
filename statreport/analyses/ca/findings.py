"""What a correspondence analysis shows, in words."""

from collections.abc import Iterator, Sequence

import numpy as np

from statreport.analyses.ca.compute import Correspondence
from statreport.core.arrays import Integers
from statreport.core.language import Message, Name, _, about, cite, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.numerics.correspondence import Profiles
from statreport.ordination import patterns, phrases
from statreport.ordination.adequacy import chi2_figures
from statreport.ordination.patterns import ENOUGH_INERTIA, NOTABLE_RESIDUAL, POOR_QUALITY, UNREAD
from statreport.ordination.phrases import MOST_NAMED

_KEY_DIMENSIONS, _NAMED_EXTRAS = 2, 6
_INCOMPLETE = _("The map therefore shows only part of the association.")


def _points(result: Correspondence, points: Profiles, chosen: Sequence[int] | Integers) -> Message:
    """Some rows or columns, with the word for them: two variables may have categories of the same name."""
    are_rows, names = points is result.row_points, [*map(Name, points.names[np.asarray(chosen)])]
    if result.counts.crossed:
        phrase = about("the category {names} of {variable}", "the categories {names} of {variable}", names, MOST_NAMED)
        return phrase.filled(variable=result.counts.crossed[not are_rows])
    if are_rows:
        return about("the row {names}", "the rows {names}", names, MOST_NAMED)
    return about("the column {names}", "the columns {names}", names, MOST_NAMED)


def _association(result: Correspondence) -> Iterator[Message]:
    test, strength = result.test.iloc[0], result.association
    if result.test_used != "none":
        yield cite(_decision(result), table="test")
    if strength == "strong":
        yield _("The association is strong (Cramér's V = {v:.2f}).", v=test["cramer_v"])
    elif strength == "moderate":
        yield _("The association is moderate (Cramér's V = {v:.2f}).", v=test["cramer_v"])
    elif strength == "weak":
        yield _("The association is weak (Cramér's V = {v:.2f}).", v=test["cramer_v"])
    if result.test_used == "approximate":
        yield phrases.approximate_test(test["small_percent"])
    elif result.test_used == "none":
        yield _("Its significance was not tested, because the values are not counts.")


def _subject(result: Correspondence) -> Message:
    if crossed := result.counts.crossed:
        return _("the variables {first} and {second}", first=crossed[0], second=crossed[1])
    return _("the rows and columns")


def _decision(result: Correspondence) -> Message:
    test = result.test.iloc[0]
    if result.test_used == "exact":
        name, figures = _("Fisher's exact test"), _("{p:p}", p=test["exact_p"])
    else:
        name, figures = _("Pearson's χ² test"), chi2_figures(test["chi2"], test["df"], test["p"])
    values = {"test": name, "subject": _subject(result), "figures": figures}
    if result.association == "none":
        return _(
            "{test} does not reject the hypothesis that {subject} are independent at the 5% level ({figures}).",
            **values,
        )
    return _("{test} rejects the hypothesis that {subject} are independent at the 5% level ({figures}).", **values)


def _explained(result: Correspondence) -> Message:
    if result.map_verdict == "complete":
        return _("The map shows all of the inertia, since the table has no further dimension.")
    return phrases.explained(result.count, result.shown_percent)


def _reading(result: Correspondence, index: int, most: int) -> Iterator[Message]:
    verdict, rows, columns = result.readings[index], result.row_points, result.column_points
    values = {"factor": result.names[index], "percent": result.eigenvalues["percent"].iloc[index]}
    if verdict == "minor":
        yield _("{factor} explains only {percent:.2f}% of the inertia and is not interpreted.", **values)
        return
    if verdict == "chance":
        yield _(
            "{factor} explains {percent:.2f}% of the inertia, but is not significant and is not interpreted.", **values
        )
        return
    (high_rows, low_rows), (high_columns, low_columns) = patterns.poles(rows, index), patterns.poles(columns, index)
    yield _(
        "{factor} ({percent:.2f}% of the inertia) has {high_rows} with {high_columns} on its positive side, "
        "and {low_rows} with {low_columns} on its negative side.",
        high_rows=_points(result, rows, high_rows[:most]),
        high_columns=_points(result, columns, high_columns[:most]),
        low_rows=_points(result, rows, low_rows[:most]),
        low_columns=_points(result, columns, low_columns[:most]),
        **values,
    )
    if verdict == "blocks":
        yield _("Its eigenvalue is 1: the table falls into blocks that have no counts in common.")
    elif verdict == "arch":
        yield phrases.ARCH
    elif verdict == "rare":
        points, makers = result.rare_makers(index)
        yield phrases.due_to_rare(_points(result, points, makers), len(makers))


def key(result: Correspondence) -> Prose:
    yield Finding("counts", *_association(result))
    if result.association == "none":
        return
    for index, verdict in enumerate(result.readings[:_KEY_DIMENSIONS]):
        if verdict not in UNREAD:
            yield Finding(f"meaning.F{index + 1}", *_reading(result, index, 2), vital=not index)
    if result.map_verdict == "incomplete":
        yield Finding("inertia", _explained(result), _INCOMPLETE, vital=True)


def counts(result: Correspondence) -> Prose:
    if result.test_used == "exact":
        yield _(
            "The χ² test is unreliable here, because {percent:.1f}% of the expected counts are below {limit}.",
            percent=result.test["small_percent"].iloc[0],
            limit=patterns.SMALL_EXPECTED,
        )
    yield from _association(result)
    if result.whole_numbers and result.association != "none" and (cells := list(_striking_cells(result))):
        yield Finding("cells", *cells)


def _striking_cells(result: Correspondence) -> Iterator[Message]:
    highest = _("The largest positive residual is in the row {row} and the column {column} ({figures}).")
    lowest = _("The largest negative residual is in the row {row} and the column {column} ({figures}).")
    residuals, (rows, columns) = result.residuals.to_numpy(), result.observed.axes
    for sign, sentence in ((1, cite(highest, table="residuals")), (-1, lowest)):
        row, column = divmod(int((sign * residuals).argmax()), len(columns))
        if sign * residuals[row, column] > NOTABLE_RESIDUAL:
            observed, expected = int(result.observed.to_numpy()[row, column]), result.expected.iloc[row, column]
            figures = _("observed {observed}, expected {expected:.2f}", observed=observed, expected=expected)
            yield sentence.filled(row=Name(rows[row]), column=Name(columns[column]), figures=figures)


def profiles(result: Correspondence) -> Prose:
    sides = result.row_points, result.column_points
    row, column = (Name(side.names[int(side.squared_distances.argmax())]) for side in sides)
    yield cite(_("Of the rows, {point} differs most from the average profile.", point=row), table="row_profiles")
    yield cite(_("Of the columns, {point} differs most.", point=column), table="column_profiles")


def inertia(result: Correspondence) -> Prose:
    cumulative = result.eigenvalues["cumulative_percent"]
    yield cite(_explained(result), table="eigenvalues")
    if result.association == "none":
        return
    if result.map_verdict == "incomplete":
        needed = int((cumulative < ENOUGH_INERTIA).sum()) + 1
        yield _INCOMPLETE
        yield _(
            "To explain {limit:.0f}% of the inertia, give {--dimensions} {count}.", limit=ENOUGH_INERTIA, count=needed
        )
    elif result.count > 1 and cumulative.iloc[0] >= ENOUGH_INERTIA:
        yield _("The first dimension alone explains {percent:.2f}%.", percent=cumulative.iloc[0])


def meaning(result: Correspondence) -> Prose:
    if result.association == "none":
        yield phrases.NOT_INTERPRETED
        return
    rows, columns = result.row_points, result.column_points
    for index in range(len(result.readings)):
        first, *others = _reading(result, index, 4)
        yield Finding(f"F{index + 1}", first if index else cite(first, figure="map"), *others)
    poor = [(points, np.flatnonzero(points.overview["quality"] < POOR_QUALITY)) for points in (rows, columns)]
    if count := sum(len(chosen) for _side, chosen in poor):
        sentence = ngettext(
            "The map is not reliable for {points}, whose quality of representation is under {limit:.1f}.",
            "The map is not reliable for {points}, whose qualities of representation are under {limit:.1f}.",
            count,
            points=[_points(result, *side) for side in poor if len(side[1])],
            limit=POOR_QUALITY,
        )
        yield Finding("poor", cite(sentence, table="rows" if len(poor[0][1]) else "columns"))


def supplementary(result: Correspondence) -> Prose:
    if result.association == "none":
        yield phrases.SUPPLEMENTARY_UNREAD
        return
    sides = (result.extra_row_points, result.row_points), (result.extra_column_points, result.column_points)
    for extras, active in sides:
        qualities = extras.overview["quality"].to_numpy()
        for name, place, quality in zip(extras.names[:_NAMED_EXTRAS], extras.principal, qualities, strict=False):
            other = Name(active.names[int(np.square(active.principal - place).sum(axis=1).argmin())])
            if quality < POOR_QUALITY:
                yield _("The map represents {name} poorly (quality {quality:.2f}).", name=Name(name), quality=quality)
            else:
                yield _("In the map, {name} lies nearest to {other}.", name=Name(name), other=other)


def conclusion(result: Correspondence) -> Prose:
    subject, rows, columns = _subject(result), result.row_points, result.column_points
    if result.association == "none":
        yield Finding("counts", _("The data give no evidence that {subject} are related.", subject=subject))
        return
    if result.association == "weak":
        related = _("The analysis shows that {subject} are related, but only weakly.", subject=subject)
    else:
        related = _("The analysis shows that {subject} are related.", subject=subject)
    if result.readings[0] == "rare":
        yield Finding("meaning", related, phrases.RESTING_ON_FEW)
        return
    limit = NOTABLE_RESIDUAL if result.whole_numbers else 0.0
    pairs = [
        (_points(result, rows, [row]), _points(result, columns, [column]))
        for row, column in patterns.typical_pairs(result.residuals.to_numpy(), rows, columns, limit)
    ]
    yield Finding("meaning", related, *phrases.main_pattern(pairs))


FINDINGS: Findings[Correspondence] = named(key, counts, profiles, inertia, meaning, supplementary, conclusion)
