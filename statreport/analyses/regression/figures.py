"""The fit, the residuals, the influence of cases, and the ROC curve."""

from dataclasses import replace

import numpy as np

from statreport.analyses.regression import phrases
from statreport.analyses.regression.compute import Regression
from statreport.analyses.regression.linear import Linear
from statreport.analyses.regression.logistic import Logistic
from statreport.analyses.regression.verdicts import INFLUENTIAL
from statreport.core.arrays import Floats, Integers
from statreport.core.chart import BLUE, GREY, RED, Axis, Chart, Layer, Line, Panel, Points, Rule, Style
from statreport.core.language import Message, Text, _, joined
from statreport.core.presentation import Figures, named
from statreport.core.typeface import TEXT_WIDTH
from statreport.plots import distributions, scales, shapes
from statreport.plots.plane import Cloud, Groups, cloud, histograms, largest

_NAMED, _MOST_PANELS, _MOST_EFFECTS, _CURVE_POINTS = 5, 6, 20, 400
_NOBODY = np.arange(0)
_PREDICTED, _RESIDUAL = _("Predicted value"), _("Residual")


def _points(result: Regression, x: Floats, y: Floats, named: Integers | None = _NOBODY) -> Cloud:
    return cloud(np.column_stack([x, y]), result.cases.index, named=named)


def _largest_residuals(result: Regression) -> Integers:
    return largest(result.cases["residual"].abs().to_numpy(), _NAMED)


def _telling(result: Regression) -> tuple[Integers | None, list[Message]]:
    """Row numbers tell little, so only a few of those are printed."""
    if result.cases.index.dtype.kind != "i" and result.sample.n <= 60:
        return None, []
    return _largest_residuals(result), [_("The cases with the largest residuals are named.")]


def _has_one_variable(result: Regression) -> bool:
    return [each.level for each in result.model.predictors] == [None]


def line(result: Regression) -> Chart | None:
    """For a model with one variable."""
    if not _has_one_variable(result):
        return None
    model, sample = result.model, result.sample
    x = sample.column(model.columns[0])
    grid = np.linspace(x.min(), x.max(), 100)
    rows = np.column_stack([np.ones(len(grid)), grid - sample.means[model.columns[0]]])
    bands = model.intervals(rows @ model.estimates, np.square(rows @ model.whitening).sum(axis=1))
    looks = {
        "fitted": (RED, False, _("Model")),
        "low": (RED, True, _("95% confidence band")),
        "prediction_low": (GREY, True, _("95% prediction band")),
    }
    curves: list[Layer] = []
    for key, values in bands.items():
        colour, dashed, legend = looks[key.replace("high", "low")]
        curves.append(Line(grid, values, colour, width=0.8, dashed=dashed, legend=legend if key in looks else None))
    if result.is_logistic:
        y: Text = _("Probability of {event}", event=phrases.event(sample))
        names, said = _NOBODY, [_("Cases with the event lie at 1, and the others at 0.")]
    else:
        y, (names, said) = sample.response, _telling(result)  # type: ignore[assignment]
        said.insert(0, _("The inner band holds the mean response, and the outer one a single case."))
    cases = _points(result, x, sample.y, names)
    panel = Panel([*cases.layers, *curves], Axis(phrases.label(sample, model.predictors[0])), Axis(y))
    return Chart([_("The cases and the fitted model")], [panel], cases.caption(*said))


def observed(result: Regression) -> Chart | None:
    if result.is_logistic or result.relation == "none":
        return None
    fitted, (names, said) = result.cases["fitted"].to_numpy(), _telling(result)
    cases, ends = _points(result, fitted, result.sample.y, names), [fitted.min(), fitted.max()]
    panel = Panel([*cases.layers, Line(ends, ends, RED)], Axis(_PREDICTED), Axis(_("Observed value")))
    title = _("Observed and predicted values of {name}", name=result.sample.response)
    return Chart([title], [panel], cases.caption(_("A case on the red line is predicted exactly."), *said))


def effects(result: Regression) -> Chart | None:
    if result.is_logistic or result.model.size < 2:
        return None
    table = result.coefficients.iloc[1:]
    order = largest(table["beta"].abs().to_numpy(), _MOST_EFFECTS)[::-1]
    beta, errors = table[["beta", "beta_se"]].to_numpy()[order].T
    rows, reach = np.arange(len(order), dtype=float), result.model.quantile * errors
    layers: list[Layer] = [
        Rule(x=0),
        shapes.segments(beta - reach, rows, beta + reach, rows),
        Points(beta, rows, Style(filled=True)),
    ]
    names = [phrases.label(result.sample, result.model.predictors[at]) for at in order]
    caption = [_("Each line is a 95% confidence interval. One that crosses zero shows no significant association.")]
    if len(order) < len(table):
        caption.append(_("The {shown} largest of the {count} are drawn.", shown=len(order), count=len(table)))
    panel = Panel(layers, Axis("b*"), Axis(names=names, grid=False))
    height = scales.height_for_names(len(order), 100)
    return Chart([_("Standardized regression coefficients")], [panel], joined(caption), height=height)


def residuals(result: Regression) -> Chart | None:
    if result.is_logistic:
        return None
    result.model_as(Linear).require_residuals()
    fitted, values = result.cases[["fitted", "residual"]].to_numpy().T
    by_fit = _points(result, fitted, values, _largest_residuals(result)[:3])
    in_order = _points(result, result.dataset.positions[result.sample.rows].astype(float), values)
    zero, position = Rule(y=0, colour=RED), Axis(_("Position of the case in the table"), integer=True)
    panels = [
        Panel([*by_fit.layers, zero], Axis(_PREDICTED), Axis(_RESIDUAL)),
        Panel([*in_order.layers, zero], position, Axis(_RESIDUAL)),
        replace(distributions.histogram_panel(values), x=Axis(_RESIDUAL)),
        replace(distributions.quantile_panel(values), y=Axis(_RESIDUAL)),
    ]
    caption = _(
        "If the assumptions hold, the upper plots show an even band around zero, and the lower ones follow the red "
        "lines of the normal distribution. The three largest residuals are named."
    )
    return Chart([_("Analysis of the residuals")], panels, by_fit.caption(caption), height=125, columns=2)


def partial(result: Regression) -> Chart | None:
    """Component-plus-residual plots, in which a bend shows which predictor needs another form."""
    model = result.model
    variables = np.flatnonzero([each.level is None for each in model.predictors])
    if not isinstance(model, Linear) or model.size < 2 or not len(variables) or model.is_exact:
        return None
    strongest = np.sort(variables[largest(result.coefficients["t"].abs().to_numpy()[variables + 1], _MOST_PANELS)])
    panels, columns = [], 2 if len(strongest) in (2, 4) else min(len(strongest), 3)
    for at in strongest:
        column, slope = model.columns[at], model.b[at + 1]
        x, mean = result.sample.column(column), result.sample.means[column]
        cases, ends = _points(result, x, slope * (x - mean) + model.residuals), np.array([x.min(), x.max()])
        axes = Axis(phrases.label(result.sample, model.predictors[at])), Axis()
        panels.append(Panel([*cases.layers, Line(ends, slope * (ends - mean), RED)], *axes))
    caption = [_("Each plot shows the response less the other predictors' parts. A bend speaks against the red line.")]
    if len(strongest) < len(variables):
        caption.append(_("The {shown} largest of the {count} are drawn.", shown=len(strongest), count=len(variables)))
    return Chart([_("Partial residuals")], panels, cases.caption(*caption), height=105, columns=columns)


def influence(result: Regression) -> Chart | None:
    if not result.model.size or result.model.is_exact:
        return None
    leverage, cook = result.cases["leverage"].to_numpy(), result.cases["cook"].to_numpy()
    judged = np.flatnonzero(np.isfinite(cook))
    points = np.column_stack([leverage, cook])[judged]
    cases = cloud(points, result.cases.index[judged], named=largest(cook[judged], _NAMED))
    caption = [_("The higher a case lies, the more the coefficients change without it. The highest are named.")]
    if len(judged) < len(cook):
        caption.append(_("A case that alone decides a coefficient has no such distance, and is not drawn."))
    limit = Rule(y=INFLUENTIAL, colour=RED, dashed=True, legend=_("Limit of an influential case"))
    layers = [*cases.layers, *[limit] * bool(points[:, 1].max() > INFLUENTIAL / 2)]
    panel = Panel(layers, Axis(_("Leverage")), Axis(_("Cook's distance")))
    return Chart([_("The influence of the cases")], [panel], cases.caption(*caption), height=150)


def _unit_square(title: Text, layers: list[Layer], x: Text, y: Text, caption: Text) -> Chart:
    axes = (Axis(name, limits=(-0.02, 1.02)) for name in (x, y))
    panel = Panel([Line([0, 1], [0, 1], GREY, dashed=True), *layers], *axes)
    return Chart([title], [panel], caption, height=190, width=0.52 * TEXT_WIDTH)


def roc(result: Regression) -> Chart | None:
    if not isinstance(model := result.model, Logistic):
        return None
    kept = np.unique(np.linspace(0, len(model.roc.false) - 1, 5 * _CURVE_POINTS).astype(np.intp))
    false_positive, false_negative = result.matrix.error_rates
    chosen = _("Cutoff {cutoff:g}", cutoff=result.options.cutoff)
    layers: list[Layer] = [
        Line(model.roc.false[kept], model.roc.true[kept], BLUE, width=1.2),
        Points([false_positive], [1 - false_negative], Style(RED, filled=True), size=6, legend=chosen),
    ]
    title = _("ROC curve (AUC = {auc:.3f})", auc=model.roc.area)
    caption = _("Each point of the curve is one cutoff. Guessing would follow the diagonal.")
    return _unit_square(title, layers, _("1 − specificity"), _("Sensitivity"), caption)


def calibration(result: Regression) -> Chart | None:
    if not result.is_logistic:
        return None
    n, events, expected = result.calibration.to_numpy().T
    caption = _("Each point is a group of cases with similar probabilities. A good model keeps them near the diagonal.")
    layers: list[Layer] = [Points(expected / n, events / n, Style(filled=True))]
    title = _("Predicted and observed shares of the event")
    return _unit_square(title, layers, _("Mean predicted probability"), _("Observed share"), caption)


def probabilities(result: Regression) -> Chart | None:
    if not isinstance(model := result.model, Logistic) or result.relation == "none":
        return None
    sample = result.sample
    layers = histograms(model.fitted, Groups(sample.y.astype(np.intp), sample.outcomes))
    cutoff = Rule(x=result.options.cutoff, dashed=True, legend=_("Cutoff {cutoff:g}", cutoff=result.options.cutoff))
    axes = Axis(_("Probability of {event}", event=phrases.event(sample))), Axis(_("Count"), integer=True)
    caption = _("The less the two distributions overlap, the better the model tells the outcomes apart.")
    return Chart(
        [_("Predicted probabilities by observed outcome")], [Panel([*layers, cutoff], *axes)], caption, height=150
    )


FIGURES: Figures[Regression] = named(
    line, observed, effects, residuals, partial, influence, roc, calibration, probabilities
)
KEY_FIGURES = ("effects", "observed", "probabilities")
