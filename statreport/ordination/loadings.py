"""What a factor means: the marked table of loadings, and the sentences that read it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats, Integers
from statreport.core.language import Message, Text, _, listed, listed_cases, ngettext
from statreport.core.table import Table
from statreport.plots.plane import largest

STRONG_LOADING, TELLING_LOADING, WEAKEST_LOADING = 0.7, 0.5, 0.3
LONG_CASE_NAME = 40  # letters
_NAMED_VARIABLES, _NAMED_OF_MOST, _NAMED_CASES = 6, 3, 3
_MANY_VARIABLES, _NEARLY_ALL = 5, 0.85
_FAR_DEVIATIONS = 0.9
_LEANING = 0.5  # where all loadings are weak, those are named that reach this share of the largest


def named_columns(frame: pd.DataFrame, names: Sequence[Text]) -> Mapping[str, Text]:
    return dict(zip(frame.columns, names, strict=False))


def strongest_rows(values: Floats, count: int) -> Integers:
    """Rows for a shortened table: each column gives its largest in turn, from both of its ends."""
    ends = np.column_stack([largest(sign * column, count) for column in values.T for sign in (1, -1)])
    rows: Integers = pd.unique(ends.ravel())[:count]
    return rows


def axes_table(title: Text, frame: pd.DataFrame, corner: Text, names: Sequence[Text], **look: Any) -> Table:
    """A column for each axis. Shortened, it keeps the rows at the axes' ends."""
    usual: dict[str, Any] = {
        "headers": named_columns(frame, names),
        "decimals": 5,
        "telling": lambda count: strongest_rows(frame.fillna(0).to_numpy(), count),
        "telling_remark": _("They are the ones with the most extreme values."),
    }
    return Table(title, frame, corner, **usual | look)


def loadings_table(
    title: Text, loadings: pd.DataFrame, names: Sequence[Text], limit: float = STRONG_LOADING, **look: Any
) -> Table:
    remark = _("Marked loadings are beyond ±{limit:.2f}", limit=limit)
    usual = {"remark": remark, "decimals": 6, "marked": lambda part: part.abs() > limit}
    return axes_table(title, loadings, _("Variable"), names, **usual | look)


def telling_limit(loadings: pd.DataFrame) -> float:
    """The highest round limit that marks something on every factor, and two thirds of the variables."""
    sizes = loadings.abs().to_numpy()
    reach = min(sizes.max(axis=0).min(), np.quantile(sizes.max(axis=1), 1 / 3, method="lower"))
    usual = next((limit for limit in (STRONG_LOADING, 0.6, 0.5, 0.4) if limit < reach), WEAKEST_LOADING)
    return usual if usual < sizes.max() else float(np.floor(90 * sizes.max()) / 100)


def sides(loadings: "pd.Series[float]") -> tuple[list[str], list[str]]:
    """The variables that define a factor, strongest first: those on its positive side, and those on its negative."""
    sizes = loadings.abs().sort_values(ascending=False, kind="stable")
    limit = max(min(TELLING_LOADING, 0.75 * sizes.iloc[0]), WEAKEST_LOADING)
    telling = loadings[sizes.index[sizes >= limit]]
    return list(telling.index[telling > 0]), list(telling.index[telling < 0])


def contrast(name: Text, loadings: "pd.Series[float]") -> Message:
    """What a factor, called `name`, measures."""
    positive, negative = sides(loadings)
    if len(loadings) >= _MANY_VARIABLES and (overall := _overall(name, loadings, positive, negative)):
        return overall
    high, low = _with(positive), _with(negative)
    if positive and negative:
        return _("{factor} correlates positively {high}, and negatively {low}.", factor=name, high=high, low=low)
    if positive:
        return _("{factor} correlates positively {high}.", factor=name, high=high)
    if negative:
        return _("{factor} correlates negatively {low}.", factor=name, low=low)
    leaning = loadings[loadings.abs() >= _LEANING * loadings.abs().max()].sort_values(key=np.abs, ascending=False)
    if leaning.min() < 0 < leaning.max() and len(leaning) <= _NAMED_VARIABLES:
        high, low = _with(list(leaning.index[leaning > 0])), _with(list(leaning.index[leaning < 0]))
        sentence = _("{factor} correlates only weakly: positively {high}, and negatively {low}.")
        return sentence.filled(factor=name, high=high, low=low)
    return _("{factor} has no clear meaning, because it correlates only weakly with every variable.", factor=name)


def _with(names: list[str]) -> Message:
    """A name can't be inflected, so Czech and Polish put "the variable" before it."""
    return ngettext("with {variables}", "with {variables}", len(names), variables=listed(names, _NAMED_VARIABLES))


def _overall(name: Text, loadings: "pd.Series[float]", positive: list[str], negative: list[str]) -> Message | None:
    """A factor in which most variables move together, perhaps against one."""
    sign = 1 if len(positive) >= len(negative) else -1
    many, few = (positive, negative) if sign > 0 else (negative, positive)
    if len(many) < len(loadings) / 2 or len(few) > 1 or (sign * loadings.drop(few) < -WEAKEST_LOADING).any():
        return None
    if few and len(many) > _NAMED_OF_MOST + 1:
        sentences = {
            -1: _("{factor} correlates positively {one} and negatively with most other variables, above all {others}."),
            1: _("{factor} correlates negatively {one} and positively with most other variables, above all {others}."),
        }
        return sentences[sign].filled(factor=name, one=_with(few), others=_with(many[:_NAMED_OF_MOST]))
    if few or len(many) < _NEARLY_ALL * len(loadings):
        return None
    if sign > 0:
        return _("{factor} expresses overall level: high scores mean high values of most variables.", factor=name)
    return _("{factor} expresses overall level: low scores mean high values of most variables.", factor=name)


def ends(coordinates: Floats, cases: pd.Index) -> tuple[list[str], list[str]]:
    """The cases far out on the positive and the negative side, farthest first, down to half of the farthest."""
    centred = (coordinates - coordinates.mean()) / coordinates.std()
    found = []
    for side in (centred, -centred):
        rows = largest(side, _NAMED_CASES + 1)
        most = 1 if len(str(cases[rows[0]])) > LONG_CASE_NAME else _NAMED_CASES
        # Of cases that tie for the last place none is named, since the choice among them would be arbitrary.
        untied = side[rows[most]] + 1e-9 if len(rows) > most else -np.inf
        least = max(_FAR_DEVIATIONS, side.max() / 2, untied)
        found.append([str(case) for case in cases[rows[side[rows] >= least]]])
    return found[0], found[1]


def ends_sentences(coordinates: Floats, cases: pd.Index) -> list[Message]:
    """Which cases lie at the ends of the factor just named: one sentence, or none if no case is far out."""
    high, low = ends(coordinates, cases)
    top, bottom = (ngettext("for {cases}", "for {cases}", len(end), cases=listed_cases(end)) for end in (high, low))
    if high and low:
        return [_("Its scores are highest {high} and lowest {low}.", high=top, low=bottom)]
    if high:
        return [_("Its scores are highest {high}.", high=top)]
    return [_("Its scores are lowest {low}.", low=bottom)] if low else []
