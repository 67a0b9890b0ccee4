"""The comparison's tables."""

from dataclasses import replace
from typing import Any

import pandas as pd

from statreport.analyses.compare.compute import Comparison
from statreport.analyses.compare.findings import key
from statreport.core.language import Text, _, joined, pgettext
from statreport.core.measures import Measure, keeping_largest, marking_p, measures
from statreport.core.presentation import Summary, TableMaker, Tables, named
from statreport.core.table import Table
from statreport.models.categories import WHOLE_ROWS
from statreport.models.covariances import box_table
from statreport.numerics.significance import ALPHA

_TEST_NAMES = {
    "t_test": _("Student's t-test"),
    "welch_t": _("Welch's t-test"),
    "mann_whitney": _("Mann–Whitney test"),
    "anova": "ANOVA",
    "welch_anova": _("Welch's ANOVA"),
    "kruskal_wallis": _("Kruskal–Wallis test"),
    "chi2": _("χ² test"),
    "fisher": _("Fisher's exact test"),
}
_CRITERIA = {
    "wilks": _("Wilks' lambda"),
    "pillai": _("Pillai's trace"),
    "hotelling": _("Hotelling–Lawley trace"),
    "roy": _("Roy's largest root"),
}
_MEASURES: dict[str, Measure] = {
    "percent": ("%", 1),
    "df1": _("df effect"),
    "df2": _("df error"),
    "between_ss": (_("SS effect"), "alike"),
    "between_ms": (_("MS effect"), "alike"),
    "within_ss": (_("SS error"), "alike"),
    "within_ms": (_("MS error"), "alike"),
    "eta2": ("η²", 3),
    "welch_f": ("F (Welch)", 2),
    "welch_t": ("t (Welch)", 2),
    "welch_df": (_("df (Welch)"), 1),
    "welch_df2": (_("df error (Welch)"), 1),
    "welch_p": ("p (Welch)", "p"),
    "welch_low": (_("Lower limit (Welch)"), "alike"),
    "welch_high": (_("Upper limit (Welch)"), "alike"),
    "levene_f": ("F (Levene)", 2),
    "levene_p": ("p (Levene)", "p"),
    "kruskal_h": ("H (K–W)", 2),
    "kruskal_p": ("p (K–W)", "p"),
    "difference": (_("Difference of means"), "alike"),
    "t": ("t", 2),
    "d": (_("Cohen's d"), 2),
    "u": ("U (M–W)", 1),
    "u_p": ("p (M–W)", "p"),
    "games_howell_p": ("p (G–H)", "p"),
    "dunn_p": ("p (Dunn)", "p"),
    "value": (pgettext("table row", "Value"), 4),
    "t2": ("T²", 2),
    "distance": (_("Mahalanobis distance"), 3),
    "cramer_v": (_("Cramér's V"), 3),
    "least_expected": (_("Least expected count"), 2),
    "exact_p": (_("p (exact)"), "p"),
    "is_simulated": _("Simulated"),
    "test": _("Test"),
    "statistic": (_("Statistic"), 2),
    "holm_p": ("p (Holm)", "p"),
    "effect": (_("Effect size"), 3),
}


def _telling(sizes: Any) -> dict[str, Any]:
    return keeping_largest(sizes, _("They are those with the largest differences."))


def _by_effect(result: Comparison) -> dict[str, Any]:
    return _telling(result.variables.chosen["effect"])


def _tests(result: Comparison, title: Text, frame: pd.DataFrame | None, **look: Any) -> Table | None:
    """Of the variables."""
    if frame is None:
        return None
    return measures(title, frame, _("Variable"), _MEASURES, **marking_p(ALPHA) | _by_effect(result) | look)


def sizes(result: Comparison) -> Table:
    total = pd.DataFrame({"size": result.sizes["size"].sum(), "percent": 100.0}, [_("Total")])
    return measures(
        _("Sizes of the groups"), result.sizes, _("Group"), _MEASURES, footer=total, row_names=result.groups.names
    )


def _by_group(title: Text, name: str) -> TableMaker[Comparison]:
    def table(result: Comparison) -> Table | None:
        if (frame := getattr(result, name)) is None:
            return None
        return Table(title, frame, _("Variable"), headers=result.groups.names, decimals="alike", **_by_effect(result))

    return table


def normality(result: Comparison) -> Table | None:
    if result.normality is None:
        return None
    look: dict[str, Any] = marking_p(ALPHA) | _by_effect(result) | {"marked": lambda part: part < ALPHA}
    title = _("p values of the Shapiro–Wilk test")
    return Table(title, result.normality, _("Variable"), headers=result.groups.names, decimals="p", **look)


def levene(result: Comparison) -> Table | None:
    return _tests(result, _("Levene's test of equal variances"), result.levene)


def anova(result: Comparison) -> Table | None:
    return _tests(result, _("Analysis of variance"), result.anova)


def tests(result: Comparison) -> Table | None:
    title = _("ANOVA, Welch's ANOVA and the Kruskal–Wallis test")
    return _tests(result, title, result.tests, unprinted=["df2", "eta2", "levene_f", "levene_p"])


def two_groups(result: Comparison) -> Table | None:
    first, second = result.groups.titles[:2]
    title = _("t-tests and the Mann–Whitney test: {first} less {second}", first=first, second=second)
    return _tests(result, title, result.two_groups, unprinted=["low", "high", "welch_low", "welch_high"])


def pairs(result: Comparison) -> Table | None:
    if result.pairs is None:
        return None
    names = (joined([name, joined(two, " – ")], ": ") for name in result.dataset.variables for two in result.pair_names)
    own: dict[str, Measure] = {**_MEASURES, "p": ("p (Tukey)", "p")}
    look = marking_p(ALPHA) | _telling(-result.pairs["p"])
    look["row_names"] = dict(zip(result.pairs.index, names, strict=True))
    look["remark"] = joined([look["remark"], "G–H: Games–Howell"], "; ")
    return measures(_("Comparisons of pairs of groups"), result.pairs, _("Pair"), own, **look)


def manova(result: Comparison) -> Table | None:
    if result.manova is None:
        return None
    title, own = _("Multivariate analysis of variance"), _MEASURES | {"df2": (_("df error"), 1)}
    return measures(title, result.manova, _("Test"), own, row_names=_CRITERIA, **marking_p(ALPHA))


def hotelling(result: Comparison) -> Table | None:
    frame = result.hotelling
    return None if frame is None else measures(_("Hotelling's T² test"), frame, own=_MEASURES, **marking_p(ALPHA))


def box(result: Comparison) -> Table | None:
    return None if result.box is None else box_table(result.box)


def _crossed(result: Comparison, title: Text, frame: pd.DataFrame | None, **look: Any) -> Table | None:
    look |= {"headers": result.groups.names, "whole_up_to": WHOLE_ROWS}
    return None if frame is None else Table(title, frame, _("Category"), **look)


def cross_table(result: Comparison) -> Table | None:
    totals = [counts.sum().to_frame(_("Total")).T for counts in result.crossed.values()]
    return _crossed(result, _("Observed counts"), result.cross_table, footer=totals[0] if len(totals) == 1 else None)


def cross_percent(result: Comparison) -> Table | None:
    return _crossed(result, _("Percent of each group"), result.cross_percent, decimals=1)


def expected(result: Comparison) -> Table | None:
    return _crossed(result, _("Expected counts"), result.expected, decimals=2)


def independence(result: Comparison) -> Table | None:
    if (frame := result.independence) is None:
        return None
    unprinted = ["is_simulated", *(["exact_p"] if frame["exact_p"].isna().all() else [])]
    return measures(
        _("Tests of independence"), frame, _("Variable"), _MEASURES, unprinted=unprinted, **marking_p(ALPHA)
    )


def decisions(result: Comparison) -> Table:
    frame = result.decisions.assign(test=result.decisions["test"].map(_TEST_NAMES))
    look = marking_p(ALPHA, only="holm_p") | _telling(frame["effect"])
    table = measures(_("The test that applies to each variable"), frame, _("Variable"), _MEASURES, **look)
    effect = _("the effect size is η², or V² for categories") if result.crossed else _("the effect size is η²")
    return replace(table, remark=joined([table.remark, effect], "; "))


TABLES: Tables[Comparison] = {
    "sizes": sizes,
    "means": _by_group(_("Means in the groups"), "means"),
    "sds": _by_group(_("Standard deviations in the groups"), "sds"),
    "medians": _by_group(_("Medians in the groups"), "medians"),
    **named(normality, levene, anova, tests, two_groups, pairs, manova, hotelling, box),
    **named(cross_table, cross_percent, expected, independence, decisions),
}


def summary(result: Comparison) -> Summary:
    yield from filter(None, (TABLES[name](result) for name in ("sizes", "means", "sds", "cross_table", "decisions")))
    yield from (finding.text for finding in key(result) if not finding.vital)
