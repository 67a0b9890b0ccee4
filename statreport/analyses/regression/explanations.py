"""The formulas of regression, each with one value worked out."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.regression import phrases
from statreport.analyses.regression.compute import Regression
from statreport.core.chart import Formula
from statreport.core.language import Message, _
from statreport.core.presentation import Explanation, Explanations, named
from statreport.core.table import row_values
from statreport.core.worked import products


def _first_case(result: Regression) -> Message:
    values = next(result.sample.blocks(result.model.columns))[1][0]
    case, terms = str(result.cases.index[0]), products(result.model.b, np.array([1, *values]))
    return _("For the case {case}: {terms} = {value:.5g}.", case=case, terms=terms, value=result.model.own[0][0])


def selection(result: Regression) -> Iterator[Explanation]:
    model = result.model
    count = model.size + 1 + (not result.is_logistic)
    if not model.is_exact:
        yield Explanation(
            _("The AIC rewards the likelihood L, and charges for each of the m estimated parameters."),
            Formula(r"\mathrm{AIC} = -2 \ln L + 2m"),
            Message("{fit:.2f} + 2 · {m} = {aic:.2f}.", {"fit": model.aic - 2 * count, "m": count, "aic": model.aic}),
        )


def influence(result: Regression) -> Iterator[Explanation]:
    judged = result.influential.dropna()
    if result.is_logistic or judged.empty:
        return
    row = row_values(judged)
    terms = Message(
        "({residual:.4g})² / ({count} · {s:.4g}²) · {leverage:.4g} / (1 − {leverage:.4g})²",
        row | {"count": result.model.size + 1, "s": result.model.scale},
    )
    yield Explanation(
        _("Cook's distance grows with a case's residual e and its leverage h, its remoteness in the k predictors."),
        Formula(r"D_i = \frac{e_i^2}{(k + 1)\, s^2} \cdot \frac{h_i}{(1 - h_i)^2}"),
        _("For the case {case}: {terms} = {value:.5g}.", case=str(judged.index[0]), terms=terms, value=row["cook"]),
    )


def _linear(result: Regression) -> Iterator[Explanation]:
    yield Explanation(
        _("Least squares chooses the coefficients that make the sum of squared residuals smallest."),
        Formula(r"\hat{y}_i = b_0 + \sum_j \, b_j x_{ij}, \qquad \sum_i \, (y_i - \hat{y}_i)^2 \rightarrow \min"),
        _first_case(result),
    )
    _explained, residual, total = result.anova["ss"]
    yield Explanation(
        _("R² is the share of the response's sum of squares that the residuals no longer hold."),
        Formula(r"R^2 = 1 - \frac{\sum_i \, (y_i - \hat{y}_i)^2}{\sum_i \, (y_i - \bar{y})^2}"),
        Message("1 − {left:.5g} / {total:.5g} = {r2:.4f}.", {"left": residual, "total": total, "r2": result.model.r2}),
    )


def _logistic(result: Regression) -> Iterator[Explanation]:
    yield Explanation(
        _("The logit of the probability P is linear. Its coefficients make the observed outcomes most likely."),
        Formula(r"\ln \frac{P_i}{1 - P_i} = b_0 + \sum_j \, b_j x_{ij}"),
        _first_case(result),
    )
    yield Explanation(
        _("The logit z is turned back into a probability."),
        Formula(r"P = \frac{1}{1 + e^{-z}}"),
        Message(
            "1 / (1 + exp({z:.5g})) = {p:.4f}.", {"z": -result.model.own[0][0], "p": result.cases["fitted"].iloc[0]}
        ),
    )


def model(result: Regression) -> Iterator[Explanation]:
    yield from _logistic(result) if result.is_logistic else _linear(result)
    if not result.model.size or result.model.is_exact:
        return
    row, name = row_values(result.coefficients, 1), phrases.label(result.sample, result.model.predictors[0])

    def worked(terms: str, value: float, **more: float) -> Message:
        return _("For {name}: {terms} = {value:.4g}.", name=name, terms=Message(terms, row | more), value=value)

    if result.is_logistic:
        yield Explanation(
            _("The odds are P / (1 − P). A predictor that is higher by 1 multiplies them by its odds ratio."),
            Formula(r"\mathrm{OR}_j = e^{b_j}"),
            worked("exp({b:.4g})", row["odds_ratio"]),
        )
    else:
        x, y = result.sample.scatter.lengths[[result.model.columns[0], -1]] / np.sqrt(result.sample.n - 1)
        yield Explanation(
            _("The standardized coefficient measures both variables in their standard deviations."),
            Formula(r"b_j^{*} = b_j \, \frac{s_j}{s_y}"),
            worked("{b:.4g} · {x:.4g} / {y:.4g}", row["beta"], x=x, y=y),
        )
    yield Explanation(
        _("A coefficient is tested by dividing it by its standard error."),
        Formula(("z" if result.is_logistic else "t") + r"_j = \frac{b_j}{s(b_j)}"),
        worked("{b:.4g} / {se:.4g}", row["b"] / row["se"]),
    )
    if result.model.size > 1:
        yield Explanation(
            _("The variance inflation factor comes from the R² of one predictor on the other predictors."),
            Formula(r"\mathrm{VIF}_j = \frac{1}{1 - R_j^2}"),
            worked("1 / (1 − {r2:.5f})", row["vif"], r2=1 - 1 / row["vif"]),
        )


EXPLANATIONS: Explanations[Regression] = named(selection, influence, model)
