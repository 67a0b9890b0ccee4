"""The tables of a discriminant analysis."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from statreport.analyses.discriminant import findings
from statreport.analyses.discriminant.compute import Discriminant
from statreport.core.language import Text, _, joined
from statreport.core.measures import Measure, keeping_largest, measures
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Table, unused
from statreport.models.covariances import box_table
from statreport.models.roots import MARKED_BY_HOLM, MEASURES, roots_table, tests_table
from statreport.numerics.normality import sampling_notes
from statreport.ordination.loadings import axes_table

_MARKED_STRUCTURE = 0.5
_MOST_PREDICTIONS = 200
_MEASURES: dict[str, Measure] = {
    **MEASURES,
    "df1": _("df effect"),
    "df2": _("df error"),
    "partial": (_("Partial lambda"), 4),
    "r2": (_("1 − tolerance (R²)"), 4),
    "variables": _("Variables in the model"),
    "selection_p": (_("p allowing for the selection"), "p"),
    "variable": _("Variable"),
    "entered": _("Entered"),
    "share": (_("% of cases"), 1),
    "prior": (_("Prior probability"), 4),
    "distance": (_("Squared distance"), 3),
    "correct": _("Number correct"),
    "percent": (_("Percent correct"), 1),
    "balanced": (_("Mean of the groups' percentages"), 1),
    "guessing": (_("Percent by guessing"), 1),
    "observed": _("Observed group"),
    "predicted": _("Predicted group"),
    "posterior": (_("Its posterior probability"), 4),
    "cross_validated": _("Group in cross-validation"),
}


def _largest_f(values: Any) -> dict[str, Any]:
    return keeping_largest(values, _("They are the ones with the largest F."))


def _by_f(title: Text, frame: pd.DataFrame, **own: Measure) -> Table:
    return tests_table(title, frame, _("Variable"), _MEASURES | own, **_largest_f(frame["f"]))


def _usable(coefficients: pd.DataFrame) -> int | None:
    """Decimals enough to compute with: large coefficients nearly cancel, and small ones meet large values."""
    alike = Table("", coefficients, decimals="alike").format_of(coefficients.columns[0])
    return max(alike, 4) if isinstance(alike, int) else None


def groups(result: Discriminant) -> Table:
    return measures(_("Groups and their prior probabilities"), result.groups, _("Group"), _MEASURES)


def means(result: Discriminant) -> Table:
    look = _largest_f(result.univariate["f"])
    return Table(_("Means in the groups"), result.means, _("Variable"), decimals="alike", **look)


def univariate(result: Discriminant) -> Table:
    return _by_f(_("Tests of equal group means, one variable at a time"), result.univariate)


def normality(result: Discriminant) -> Table:
    return Table(
        _("Shapiro–Wilk tests within the groups: p values"),
        result.normality,
        _("Variable"),
        remark=joined([MARKED_BY_HOLM, *sampling_notes(result.grouped.counts.max(), in_groups=True)], ". "),
        decimals="p",
        marked=lambda part: result.not_normal.loc[part.index, part.columns],
    )


def box(result: Discriminant) -> Table:
    return box_table(result.box)


def rules(result: Discriminant) -> Table:
    names = {"linear": _("Linear"), "quadratic": _("Quadratic")}
    return measures(_("Both methods in cross-validation"), result.rules, _("Method"), _MEASURES, row_names=names)


def fit(result: Discriminant) -> Table:
    is_whole = result.fit["df2"].item() % 1 == 0
    own = _MEASURES | {"df2": (_("df error"), 0 if is_whole else 1)}
    return measures(_("Test of the whole model"), result.fit, own=own)


def steps(result: Discriminant) -> Table | None:
    if result.steps is None:
        return None
    own = _MEASURES | {"f": (_("F to enter or remove"), 2)}
    names = {
        step: _("{step}: entered", step=step) if entered else _("{step}: removed", step=step)
        for step, entered in result.steps["entered"].items()
    }
    title = _("Summary of the stepwise analysis")
    return measures(title, result.steps, _("Step"), own, row_names=names, unprinted=["entered"])


def variables(result: Discriminant) -> Table:
    title, wilks = _("Discriminant function analysis summary"), _("Wilks' lambda without it")
    return _by_f(title, result.variables, f=(_("F to remove"), 2), wilks=(wilks, 4))


def not_in_model(result: Discriminant) -> Table | None:
    if (frame := result.not_in_model) is None:
        return None
    return _by_f(_("Variables not in the model"), frame, f=(_("F to enter"), 2), wilks=(_("Wilks' lambda with it"), 4))


def pairs(result: Discriminant) -> Table:
    names = {key: joined(pair, " – ") for key, pair in zip(result.pairs.index, result.paired, strict=True)}
    look = keeping_largest(-result.pairs["distance"], _("They are the closest pairs."))
    title = _("Mahalanobis distances between the groups")
    return tests_table(title, result.pairs, _("Groups"), _MEASURES, row_names=names, **look)


def roots(result: Discriminant) -> Table:
    return roots_table(result.roots, result.axes, {"percent": (_("% of the discrimination"), 2)})


def coefficients(result: Discriminant) -> Table:
    frame, key = result.coefficients, unused("constant", result.used)
    footer = pd.DataFrame([result.constants], [key], frame.columns)
    look = {"footer": footer, "row_names": {key: _("Constant")}, "decimals": _usable(frame)}
    return axes_table(_("Raw coefficients for the canonical variables"), frame, _("Variable"), result.axes, **look)


def standardized(result: Discriminant) -> Table:
    title = _("Standardized coefficients for the canonical variables")
    return axes_table(title, result.standardized, _("Variable"), result.axes)


def structure(result: Discriminant) -> Table:
    remark = _(
        "Pooled within-group correlations with the roots; those beyond ±{limit:.2f} are marked", limit=_MARKED_STRUCTURE
    )
    look = {"remark": remark, "marked": lambda part: part.abs() > _MARKED_STRUCTURE}
    return axes_table(_("Factor structure matrix"), result.structure, _("Variable"), result.axes, **look)


def centroids(result: Discriminant) -> Table:
    return axes_table(_("Means of the canonical variables"), result.centroids, _("Group"), result.axes)


def scores(result: Discriminant) -> Table:
    return axes_table(_("Canonical scores"), result.scores, _("Case"), result.axes, per_case=True)


def functions(result: Discriminant) -> Table | None:
    if (frame := result.functions) is None:
        return None
    return Table(
        _("Classification functions"),
        frame,
        _("Variable"),
        remark=_("A case goes to the group whose function is largest"),
        row_names={frame.index[-1]: _("Constant")},
        decimals=_usable(frame),
        **_largest_f([*result.variables["f"], np.inf]),
    )


def classification(result: Discriminant) -> Table:
    return result.fitted.table(_("Classification matrix"))


def cross_validation(result: Discriminant) -> Table:
    return result.validated.table(_("Cross-validated classification matrix"))


def test_classification(result: Discriminant) -> Table | None:
    return result.tested.table(_("Classification matrix of the test cases")) if result.tested else None


def accuracy(result: Discriminant) -> Table:
    names = {"cross_validation": _("Cross-validation"), "fitted": _("The fitted cases"), "test": _("The test cases")}
    remark = _("Guessing puts every case in the largest group; p tests whether the rule does better")
    return measures(_("Accuracy of the classification"), result.accuracy, "", _MEASURES, row_names=names, remark=remark)


def _of_cases(result: Discriminant, title: Text, frame: pd.DataFrame, decimals: int) -> Table:
    """With the observed group in front, and the misclassified cases marked."""
    key, wrong = unused("observed", result.names), result.dataset.cases[result.is_wrong]
    return Table(
        title,
        pd.concat([result.cases["observed"].rename(key), frame], axis=1),
        _("Case"),
        remark=_("Misclassified cases are marked"),
        headers={key: _("Observed group")},
        decimals=decimals,
        marked=lambda part: part.index.isin(wrong)[:, None] & (part.columns != key),
        **keeping_largest(-result.cases["posterior"], _("They are the cases whose group is least certain.")),
    )


def posteriors(result: Discriminant) -> Table:
    return replace(_of_cases(result, _("Posterior probabilities"), result.posteriors, 4), per_case=result.names)


def distances(result: Discriminant) -> Table:
    return _of_cases(result, _("Squared Mahalanobis distances from the group centroids"), result.distances, 3)


def cases(result: Discriminant) -> Table:
    beside = ["predicted", "cross_validated"]
    return measures(_("Classification of the cases"), result.cases, _("Case"), _MEASURES, per_case=beside)


def misclassified(result: Discriminant) -> Table:
    frame = result.misclassified
    sureness = frame["posterior"] * (frame["predicted"] != frame["observed"])
    look = keeping_largest(sureness, _("They are the ones that the rule is surest of."))
    return measures(_("Misclassified cases"), frame, _("Case"), _MEASURES, **look)


def predictions(result: Discriminant) -> Table | None:
    if (frame := result.predictions) is None:
        return None
    first, *_groups, last = frame.columns
    return Table(
        _("Classification of the cases without a group"),
        frame,
        _("Case"),
        remark=_("Posterior probabilities; typicality is the share of the predicted group that lies farther out"),
        headers={first: _("Predicted group"), last: _("Typicality")},
        decimals=4,
        whole_up_to=_MOST_PREDICTIONS,
    )


TABLES: Tables[Discriminant] = {
    **named(groups, means, univariate, normality, box, rules, fit, steps, variables, not_in_model, pairs),
    **named(roots, coefficients, standardized, structure, centroids, scores),
    **named(functions, accuracy, classification, cross_validation, test_classification),
    **named(posteriors, distances, cases, misclassified, predictions),
}


def summary(result: Discriminant) -> Summary:
    yield _("Cases: {cases}. Variables: {variables}.", cases=result.dataset.n, variables=result.dataset.p)
    yield joined(finding.text for finding in findings.headline(result))
    if result.no_model:
        yield univariate(result)
        return
    yield from filter(None, [steps(result), variables(result), roots(result), standardized(result)])
    if not result.no_rule:
        yield from filter(None, [accuracy(result), cross_validation(result), predictions(result)])
