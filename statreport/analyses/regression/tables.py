"""The tables of a regression."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from statreport.analyses.regression import phrases
from statreport.analyses.regression.compute import TEST_KEYS, Regression
from statreport.analyses.regression.verdicts import HIGH_VIF, INFLUENTIAL
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _, joined
from statreport.core.measures import Measure, keeping_largest, measures
from statreport.core.presentation import Summary, Tables, named, only_if
from statreport.core.table import Table, row_values
from statreport.numerics.significance import ALPHA

_MEASURES: dict[Any, Measure] = {
    "beta": ("b*", 3),
    "beta_se": (_("Std. err. of b*"), 3),
    "b": ("b", "alike"),
    "se": (_("Std. err. of b"), "alike"),
    "t": ("t", 2),
    "z": ("z", 2),
    "vif": ("VIF", 2),
    "odds_ratio": (_("Odds ratio"), "alike"),
    "odds_low": (_("Lower limit"), "alike"),
    "odds_high": (_("Upper limit"), "alike"),
    "r": ("r", 3),
    "partial": (_("Partial correlation"), 3),
    "semipartial": (_("Semipartial correlation"), 3),
    "r2": ("R²", 3),
    "adjusted_r2": (_("Adjusted R²"), 3),
    "nagelkerke": (_("Nagelkerke's R²"), 3),
    "df1": "df1",
    "df2": "df2",
    "aic": ("AIC", 2),
    "auc": ("AUC", 3),
    "deviance": (_("Deviance"), 2),
    "null_deviance": (_("Null deviance"), 2),
    "ss": (_("Sum of squares"), "alike"),
    "ms": (_("Mean square"), "alike"),
    "wald": (_("Wald's χ²"), 2),
    "reset": ("RESET F", 2),
    "breusch_pagan": ("Breusch–Pagan χ²", 2),
    "shapiro_w": ("Shapiro–Wilk W", 3),
    "durbin_watson": ("Durbin–Watson d", 2),
    "hosmer_lemeshow": ("Hosmer–Lemeshow χ²", 2),
    **{p: ("p", "p") for _statistic, p in TEST_KEYS.values()},
    "observed": (_("Observed value"), "alike"),
    "fitted": (_("Predicted value"), "alike"),
    "residual": (_("Residual"), "alike"),
    "studentized": (_("Studentized residual"), 2),
    "leverage": (_("Leverage"), 3),
    "cook": (_("Cook's distance"), 3),
    "correct": (_("Percent correct"), 1),
    "false_positive": (_("False positives %"), 1),
    "false_negative": (_("False negatives %"), 1),
    "sensitivity": (_("Sensitivity %"), 1),
    "specificity": (_("Specificity %"), 1),
    "rmse": (_("Root mean square error"), "alike"),
    "mae": (_("Mean absolute error"), "alike"),
    "prediction_low": (_("Single case: lower limit"), "alike"),
    "prediction_high": (_("Single case: upper limit"), "alike"),
    "predicted": _("Predicted outcome"),
    "extrapolated": _("Extrapolated"),
}
_LOGISTIC_CASES: dict[Any, Measure] = {
    "observed": _("Event"),
    "fitted": (_("Probability"), 3),
    "low": (_("Lower limit"), 3),
    "high": (_("Upper limit"), 3),
    "residual": (_("Deviance residual"), 2),
}
_SIGNIFICANT = _("Marked results are significant at p < {alpha:.2f}", alpha=ALPHA)


def _table(title: Text, frame: pd.DataFrame, corner: Text = "", own: Mapping[Any, Measure] = {}, **look: Any) -> Table:
    return measures(title, frame, corner, {**_MEASURES, **own}, **look)


def _significant(frame: pd.DataFrame, *columns: str) -> Callable[[pd.DataFrame], Any]:
    return lambda part: part.notna() & np.outer(frame["p"][part.index] < ALPHA, part.columns.isin([*columns, "p"]))


def _tests(title: Text, frame: pd.DataFrame, corner: Text, *marked: str, **look: Any) -> Table:
    return _table(title, frame, corner, remark=_SIGNIFICANT, marked=_significant(frame, *marked), **look)


def _labels(result: Regression) -> dict[str, Text]:
    own = {each.key: phrases.label(result.sample, each) for each in result.sample.predictors}
    return {key: text for key, text in own.items() if text != key} | {result.constant: _("Intercept")}


def correlations(result: Regression) -> Table:
    title, frame = _("Correlations of the predictors with the response"), result.correlations
    look = keeping_largest(frame["r"].abs(), _("They are those with the strongest correlations."))
    return _tests(title, frame, _("Predictor"), "r", row_names=_labels(result), **look)


def steps(result: Regression) -> Table | None:
    if result.options.stepwise == "none":
        return None
    moved = _("Predictor added") if result.solution.is_forward else _("Predictor removed")
    return _table(_("Summary of stepwise regression"), result.steps, _("Step"), {"predictor": moved})


def coefficients(result: Regression) -> Table:
    frame, sample, fit = result.coefficients, result.sample, row_values(result.fit)
    if result.is_logistic:
        title = _("Logistic regression for the event {event}", event=phrases.event(sample))
        test = Message("N = {n:.0f}; χ²({df:.0f}) = {chi2:.2f}; {p:p}", fit)
    else:
        title = _("Regression summary for the dependent variable {name}", name=sample.response)
        test = _(
            "R = {r:.3f}; R² = {r2:.3f}; adjusted R² = {adjusted_r2:.3f}; F({df1:.0f}, {df2:.0f}) = {f:.2f}; {p:p}; "
            "std. error of estimate {se:.4g}",
            **fit,
        )
    marks = _(
        "Marked: p < {alpha:.2f}, and VIF over {limit}. The limits are those of 95% intervals",
        alpha=ALPHA,
        limit=HIGH_VIF,
    )
    significant = _significant(frame, "beta", "b", "t", "z", "odds_ratio")
    return _table(
        title,
        frame,
        _("Predictor"),
        remark=joined([test, marks], ". ") if result.model.size and not result.model.is_exact else marks,
        row_names=_labels(result),
        marked=lambda part: significant(part) | ((part > HIGH_VIF) & (part.columns == "vif")),
        **keeping_largest(-frame["p"], _("They are those with the smallest p values.")),
    )


def robust(result: Regression) -> Table:
    title = _("Tests that allow for unequal variance (HC3)")
    return _tests(title, result.robust, _("Predictor"), "b", "t", row_names=_labels(result))


def fit(result: Regression) -> Table:
    return _table(_("Fit of the model"), result.fit, own={"r": ("R", 3), "se": _("Std. error of estimate")})


def anova(result: Regression) -> Table:
    names = {"regression": _("Regression"), "residual": _("Residual"), "total": _("Total")}
    title = _("Analysis of variance of the regression")
    return _tests(title, result.anova, _("Source of variation"), "f", row_names=names)


def terms(result: Regression) -> Table:
    return _tests(_("Tests of whole predictors, each given the others"), result.terms, _("Predictor"), "f", "wald")


def diagnostics(result: Regression) -> Table:
    rejected = [key for name, check in result.checks.items() if check.p < ALPHA for key in TEST_KEYS[name]]
    look: dict[str, Any] = {"remark": _SIGNIFICANT, "marked": lambda part: part.columns.isin(rejected)}
    return _table(_("Tests of the model's assumptions"), result.diagnostics, **look)


def calibration(result: Regression) -> Table:
    own: dict[Any, Measure] = {"observed": _("Observed events"), "expected": (_("Expected events"), 1)}
    return _table(_("Events in groups of rising probability"), result.calibration, _("Group"), own)


def _of_cases(result: Regression, title: Text, frame: pd.DataFrame, **look: Any) -> Table:
    def marked(part: pd.DataFrame) -> Any:
        outliers = part.index.isin(result.cases.index[result.is_outlier])
        return np.outer(outliers, part.columns == "studentized") | ((part > INFLUENTIAL) & (part.columns == "cook"))

    remark = _("Marked: outlying residuals, and Cook's distances over {limit:.1f}", limit=INFLUENTIAL)
    if result.is_unusual.any():
        look |= {"marked": marked, "remark": remark}
    return _table(title, frame, _("Case"), _LOGISTIC_CASES if result.is_logistic else {}, **look)


def cases(result: Regression) -> Table:
    frame = result.cases
    look = keeping_largest(frame["cook"].fillna(np.inf), _("They are those with the largest Cook's distances."))
    return _of_cases(result, _("Predicted values and residuals"), frame, per_case=list(frame.columns[1:]), **look)


def influential(result: Regression) -> Table:
    return _of_cases(result, _("The most influential cases"), result.influential)


def sensitivity(result: Regression) -> Table | None:
    if result.without is None:
        return None
    names = {"all": _("All cases"), "without": _("Without the unusual cases")}
    own = {"r2": _MEASURES["nagelkerke"]} if result.is_logistic else {}
    return _table(_("The fit with and without the unusual cases"), result.sensitivity, own=own, row_names=names)


def classification(result: Regression) -> Table:
    return result.matrix.table(_("Classification matrix at the cutoff {cutoff:g}", cutoff=result.options.cutoff))


def cutoffs(result: Regression) -> Table:
    return _table(
        _("Error rates at different cutoffs"),
        result.cutoffs,
        _("Cutoff"),
        remark=_("The cutoff of the classification matrix is marked"),
        row_names={key: Message("{cutoff:g}", {"cutoff": float(key)}) for key in result.cutoffs.index},
        marked=lambda part: (part.index == str(result.options.cutoff))[:, None],
    )


def validation(result: Regression) -> Table | None:
    if result.options.test_share is None:
        return None
    names = {"training": _("Training cases"), "test": _("Test cases")}
    return _table(_("The model fitted to the training cases alone"), result.validation, row_names=names)


def test_classification(result: Regression) -> Table | None:
    if result.options.test_share is None or not result.is_logistic:
        return None
    return result.test_matrix.table(_("Classification matrix of the test cases"))


def predictions(result: Regression) -> Table | None:
    if not result.unanswered.n:
        return None
    mean: dict[Any, Measure] = {"low": (_("Mean: lower limit"), "alike"), "high": (_("Mean: upper limit"), "alike")}
    return _table(
        _("Predictions for the cases without a response"),
        result.predictions,
        _("Case"),
        _LOGISTIC_CASES if result.is_logistic else mean,
        remark=_("The limits are those of 95% intervals"),
        per_case=True,
    )


TABLES: Tables[Regression] = {
    **named(correlations, steps, coefficients, fit, terms),
    **only_if(lambda result: not result.is_logistic, named(anova, robust)),
    **named(diagnostics, cases, influential, sensitivity),
    **only_if(lambda result: result.is_logistic, named(calibration, classification, cutoffs)),
    **named(validation, test_classification, predictions),
}


def summary(result: Regression) -> Summary:
    if not result.has_model:
        yield correlations(result)
    for name in ("steps", "coefficients", "fit", "anova", "classification", "validation", "predictions"):
        try:
            if table := TABLES[name](result):
                yield table
        except NotComputableError as error:
            yield error.message
            if not result.has_model:
                return
    if result.options.stepwise != "none":
        yield phrases.FLATTERED
