"""The tables of a reliability analysis."""

from dataclasses import replace

from statreport.analyses.reliability.compute import Reliability
from statreport.core.language import _
from statreport.core.measures import Measure, keeping_largest, measures
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Table, off_diagonal

WEAK_ITEM = 0.3


def fit(result: Reliability) -> Table:
    own: dict[str, Measure] = {
        "items": _("Items"),
        "mean": (_("Mean of the sum"), None),
        "sd": (_("Std. dev. of the sum"), None),
        "mean_r": (_("Mean inter-item r"), 3),
        "alpha": (_("Cronbach's α"), 3),
        "low": (_("Lower limit"), 3),
        "high": (_("Upper limit"), 3),
        "standardized_alpha": (_("Standardized α"), 3),
        "alpha_if_reversed": (_("α with opposed items reversed"), 3),
    }
    remark = _("The limits are those of a 95% confidence interval for α; N = {cases}", cases=result.dataset.n)
    return measures(_("Summary for the scale"), result.fit, own=own, remark=remark)


def items(result: Reliability) -> Table:
    own: dict[str, Measure] = {
        "mean_without": _("Mean if deleted"),
        "variance_without": _("Variance if deleted"),
        "item_total": (_("Item-total correlation"), 3),
        "alpha_without": (_("α if deleted"), 3),
    }
    remark = _("Each item is correlated with the sum of the others; values below {limit:.2f} are marked")
    look = keeping_largest(-result.items["item_total"].fillna(0), _("They are the weakest items."))
    look |= {"marked": lambda part: (part < WEAK_ITEM) & (part.columns == "item_total")}
    return measures(_("Item statistics"), result.items, _("Item"), own, remark=remark.filled(limit=WEAK_ITEM), **look)


def correlation(result: Reliability) -> Table:
    remark = _("Negative correlations are marked")
    table = Table(_("Correlations of the items"), result.correlation, _("Item"), remark=remark, decimals=2)
    return replace(table, marked=lambda part: (part < -0.005) & off_diagonal(part))


def scores(result: Reliability) -> Table:
    own: dict[str, Measure] = {"sum": _("Sum"), "mean": (_("Mean"), None)}
    return measures(_("Scores on the scale"), result.scores, _("Case"), own, per_case=True)


TABLES: Tables[Reliability] = named(fit, items, correlation, scores)


def summary(result: Reliability) -> Summary:
    yield fit(result)
    yield items(result)
