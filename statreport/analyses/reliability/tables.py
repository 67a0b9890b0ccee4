"""The tables of a reliability analysis."""

from statreport.analyses.reliability.compute import Reliability
from statreport.core.language import _
from statreport.core.measures import Measure, measures
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Table, off_diagonal
from statreport.plots.plane import largest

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
    return measures(
        _("Item statistics"),
        result.items,
        _("Item"),
        own,
        remark=_(
            "Each item is correlated with the sum of the others; values below {limit:.2f} are marked", limit=WEAK_ITEM
        ),
        marked=lambda part: (part < WEAK_ITEM) & (part.columns == "item_total"),
        telling=lambda count: largest(-result.items["item_total"].fillna(0).to_numpy(), count),
        telling_remark=_("They are the weakest items."),
    )


def correlation(result: Reliability) -> Table:
    return Table(
        _("Correlations of the items"),
        result.correlation,
        _("Item"),
        remark=_("Negative correlations are marked"),
        decimals=2,
        marked=lambda part: (part < -0.005) & off_diagonal(part),
    )


def scores(result: Reliability) -> Table:
    own: dict[str, Measure] = {"sum": _("Sum"), "mean": (_("Mean"), None)}
    return measures(_("Scores on the scale"), result.scores, _("Case"), own, per_case=True)


TABLES: Tables[Reliability] = named(fit, items, correlation, scores)


def summary(result: Reliability) -> Summary:
    yield fit(result)
    yield items(result)
