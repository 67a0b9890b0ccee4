"""Which test applies, and why, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.compare.compute import Comparison
from statreport.core.arrays import Booleans
from statreport.core.language import Message, Text, _, cite, listed, pgettext

NAMED = 8

_USED = {
    "t_test": _("Student's t-test is used for {names}."),
    "welch_t": _("Welch's t-test, which allows unequal variances, is used for {names}."),
    "mann_whitney": _("The Mann–Whitney test, which compares ranks, is used for {names}."),
    "anova": _("One-way ANOVA is used for {names}."),
    "welch_anova": _("Welch's ANOVA, which allows unequal variances, is used for {names}."),
    "kruskal_wallis": _("The Kruskal–Wallis test, which compares ranks, is used for {names}."),
}


def assumptions(result: Comparison) -> Iterator[Message]:
    if not result.dataset.p:
        return
    each = result.variables

    def those(chosen: Booleans) -> Text:
        is_all = chosen.all() and len(chosen) > 2
        return pgettext("after 'for'", "all variables") if is_all else listed(result.dataset.variables[chosen], NAMED)

    if each.not_normal.any():
        rejected = _(
            "The Shapiro–Wilk test rejects normality in at least one group for {names}.", names=those(each.not_normal)
        )
        yield cite(rejected, table="normality")
        if (harmless := each.not_normal & ~each.means_not_normal).any():
            yield _("For {names}, those groups are large enough for a test of means to hold.", names=those(harmless))
    elif not np.isnan(each.shapiro_p).all():
        yield cite(_("The Shapiro–Wilk test does not reject normality in any group."), table="normality")
    if result.groups.sizes.min() < 3:
        yield _("Normality can't be tested in a group of fewer than three cases.")
    if each.without_spread.any():
        yield _("For {names}, all cases of some group have the same value.", names=those(each.without_spread))
    if each.unequal_variances.any():
        unequal = _("Levene's test rejects equal variances for {names}.", names=those(each.unequal_variances))
        yield cite(unequal, table="levene")
    elif each.tests["levene_p"].notna().any():
        yield cite(_("Levene's test does not reject equal variances."), table="levene")
    for test, used in _USED.items():
        if (chosen := each.chosen["test"].to_numpy() == test).any():
            yield used.filled(names=those(chosen))
