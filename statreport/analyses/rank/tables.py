"""The tables of a linear ordering."""

from typing import Any

import numpy as np
import pandas as pd

from statreport.analyses.rank.compute import FAIR_AGREEMENT, Ranking
from statreport.analyses.rank.options import METHOD_NAMES
from statreport.analyses.rank.screening import HIGH_CORRELATION, LOW_VARIATION
from statreport.core.language import Text, _, pgettext
from statreport.core.measures import Measure, marking, measures
from statreport.core.presentation import Summary, TableMaker, Tables, named
from statreport.core.table import Table

CLASS_NAMES = {1: _("I (high)"), 2: _("II (above average)"), 3: _("III (below average)"), 4: _("IV (low)")}
FAR = 1.0  # standard deviations
_CHARACTERS = {"stimulant": _("stimulant"), "destimulant": _("destimulant"), "nominant": _("nominant")}
_FROM = {"hellwig": _("From Hellwig's pattern"), "ideal": _("From the ideal"), "anti_ideal": _("From the anti-ideal")}
_WHOLE_RANKING = 400  # all of Poland's powiats


def both_ends(total: int, count: int) -> Any:
    return np.r_[: count - count // 2, total - count // 2 : total]


def _ends(result: Ranking, *, is_sorted: bool) -> dict[str, Any]:
    """A shortened table keeps the best and the worst cases."""
    rows = np.arange(result.dataset.n) if is_sorted else result.order
    return {
        "telling": lambda count: rows[both_ends(len(rows), count)],
        "telling_remark": _("They are the first and the last cases of the ranking."),
    }


def variables(result: Ranking) -> Table:
    frame = result.variables.assign(character=result.variables["character"].map(_CHARACTERS))
    own: dict[str, Measure] = {"character": _("Character"), "best": _("Best value"), "weight": (_("Weight"), 3)}
    return measures(_("Diagnostic variables"), frame, _("Variable"), own)


def screening(result: Ranking) -> Table:
    frame = result.screening
    failing = pd.DataFrame({"cv": frame["cv"] < LOW_VARIATION, "r": frame["r"].abs() > HIGH_CORRELATION})
    own: dict[str, Measure] = {
        "cv": (_("Coefficient of variation (%)"), 2),
        "closest": _("Most correlated with"),
        "r": ("r", 3),
    }
    remark = _("Marked: variation under {limit:g}%, or |r| over {alpha:g}", limit=LOW_VARIATION, alpha=HIGH_CORRELATION)
    return measures(_("Screening of the variables"), frame, _("Variable"), own, **marking(failing, remark))


def correlation(result: Ranking) -> Table:
    frame, remark = result.correlation, _("Marked correlations are beyond ±{limit:.2f}", limit=HIGH_CORRELATION)
    look = marking((frame.abs() > HIGH_CORRELATION) & ~np.eye(len(frame), dtype=bool), remark)
    return Table(_("Correlations"), frame, _("Variable"), decimals=2, **look)


def _by_case(title: Text, name: str, decimals: int | None, **look: Any) -> TableMaker[Ranking]:
    def table(result: Ranking) -> Table | None:
        if (frame := getattr(result, name)) is None:
            return None
        return Table(title, frame, _("Case"), decimals=decimals, **_ends(result, is_sorted=False), **look)

    return table


def patterns(result: Ranking) -> Table | None:
    own = {"hellwig": _("Hellwig's pattern"), "ideal": _("TOPSIS ideal"), "anti_ideal": _("TOPSIS anti-ideal")}
    frame = result.patterns
    return None if frame is None else Table(_("Patterns"), frame, _("Variable"), headers=own, decimals=4)


def ranking(result: Ranking) -> Table:
    own: dict[str, Measure] = {"class": pgettext("of a ranking", "Class")}
    for method in result.methods:
        own |= {method: (METHOD_NAMES[method], 2 if method == "ranks" else 3), f"{method}_place": _("Place")}
    return measures(
        _("Synthetic measures and places"),
        result.ranking,
        _("Case"),
        own,
        remark=_("First places are marked"),
        marked=lambda part: (part == 1) & part.columns.str.endswith("_place"),
        per_case=True,
        whole_up_to=_WHOLE_RANKING,
        **_ends(result, is_sorted=True),
    )


def members(result: Ranking) -> Table:
    own: dict[str, Measure] = {"from": (_("Score from"), 3), "below": (_("Score below"), 3), "members": _("Members")}
    look = {"remark": METHOD_NAMES[result.main], "row_names": CLASS_NAMES}
    return measures(_("Classes of the cases"), result.members, pgettext("of a ranking", "Class"), own, **look)


def class_means(result: Ranking) -> Table:
    return Table(_("Means of the classes"), result.class_means, _("Variable"), headers=CLASS_NAMES, decimals="alike")


def agreement(result: Ranking) -> Table | None:
    if len(result.methods) < 2:
        return None
    title, frame = _("Agreement of the rankings (Kendall's τ)"), result.agreement
    look = marking(frame < FAIR_AGREEMENT, _("Marked values are below {limit:.2f}", limit=FAIR_AGREEMENT))
    return Table(title, frame, _("Method"), headers=METHOD_NAMES, row_names=METHOD_NAMES, decimals=3, **look)


def leaders(result: Ranking) -> Table:
    return Table(
        _("The first and the last cases"),
        result.leaders,
        _("Case"),
        remark=_("Standardized values, higher being better; marked ones are beyond ±{limit:g}", limit=FAR),
        decimals=2,
        marked=lambda part: part.abs() > FAR,
    )


def influence(result: Ranking) -> Table:
    own: dict[str, Measure] = {
        "r": (_("Correlation with the measure"), 3),
        "mean_shift": (_("Mean change of place without it"), 2),
        "largest_shift": _("Largest change"),
    }
    remark = _("Each variable is taken as a stimulant")
    return measures(_("Influence of the variables"), result.influence, _("Variable"), own, remark=remark)


def sensitivity(result: Ranking) -> Table:
    own = {"place": _("Place"), "best": _("Best place"), "worst": _("Worst place"), "variable": _("Decisive variable")}
    title = _("Range of places when one variable is left out")
    return measures(title, result.sensitivity, _("Case"), own, **_ends(result, is_sorted=True))


TABLES: Tables[Ranking] = named(
    *(variables, screening, correlation, ranking, members, class_means, agreement, leaders, influence, sensitivity),
    scores=_by_case(_("Synthetic measure"), "scores", 4, headers=METHOD_NAMES),
    places=_by_case(_("Place"), "places", None, headers=METHOD_NAMES),
    classes=_by_case(pgettext("of a ranking", "Class"), "classes", None, headers=METHOD_NAMES),
    without=_by_case(_("Places without each variable"), "without", None),
    oriented=_by_case(_("The variables turned into stimulants"), "oriented", None),
    standardized=_by_case(
        _("Standardized values"), "standardized", 3, remark=_("Each variable is taken as a stimulant")
    ),
    ranked=_by_case(_("Ranks"), "ranked", 1, remark=_("The best value has the highest rank")),
    unitarized=_by_case(_("Unitarized values"), "unitarized", 3),
    weighted=_by_case(_("Weighted normalized values for TOPSIS"), "weighted", 4),
    patterns=patterns,
    distances=_by_case(_("Distances from the patterns"), "distances", 4, headers=_FROM),
)


def summary(result: Ranking) -> Summary:
    yield from filter(None, (variables(result), ranking(result), agreement(result)))
