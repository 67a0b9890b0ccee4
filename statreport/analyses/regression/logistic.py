"""Logistic regression by Newton's method, and how well its probabilities tell the outcomes apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.regression.design import Sample
from statreport.analyses.regression.model import Model, centred_blocks
from statreport.core.arrays import Floats, Integers
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _, joined
from statreport.core.table import one_row
from statreport.models.classification import Classification
from statreport.numerics.least_squares import Scatter
from statreport.numerics.significance import chi2_p, z_p

# Under separation each step adds about 1 to some logits for ever. Past 30 steps, rounding would hide that.
_MOST_STEPS, _SETTLED = 30, 1e-8
_USUAL_STEPS, _MOST_HALVINGS = 10, 30
_LARGEST_LOGIT = 200


def probability(logits: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -logits))


def _weights(logits: Floats) -> Floats:
    return probability(logits) * probability(-logits)


def _deviances(y: Floats, logits: Floats) -> Floats:
    return 2 * np.logaddexp(0, (1 - 2 * y) * logits)


def _pearson(y: Floats, logits: Floats) -> Floats:
    signs = 2 * y - 1
    return np.asarray(signs * np.exp(-signs * logits.clip(-_LARGEST_LOGIT, _LARGEST_LOGIT) / 2))


def _weighted(sample: Sample, columns: Integers, logits: Floats) -> Iterator[tuple[slice, Floats]]:
    roots = 0.5 / np.cosh(logits.clip(-_LARGEST_LOGIT, _LARGEST_LOGIT) / 2)  # √(p(1 − p))
    return ((part, block * roots[part, None]) for part, block in centred_blocks(sample, columns))


def _logits(sample: Sample, columns: Integers, estimates: Floats) -> Floats:
    return np.concatenate([block @ estimates for _part, block in centred_blocks(sample, columns)])


def _newton(sample: Sample, columns: Integers, logits: Floats) -> tuple[Floats, Floats]:
    """The next step, and the whitening of the information matrix."""
    residuals = _pearson(sample.y, logits)
    squares, gradient = np.zeros((len(columns) + 1, len(columns) + 1)), np.zeros(len(columns) + 1)
    for part, block in _weighted(sample, columns, logits):
        squares += block.T @ block
        gradient += residuals[part] @ block
    information = Scatter.of_centred(squares, sample.n, lambda: (b for _part, b in _weighted(sample, columns, logits)))
    return information.whitening @ (gradient @ information.whitening), information.whitening


@dataclass(frozen=True, eq=False)
class Logistic(Model):
    @classmethod
    def of(cls, sample: Sample, columns: Integers) -> "Logistic":
        if not sample.informative:
            raise NotComputableError(_("Only one of the two outcomes is left among the cases."))
        columns = columns[sample.scatter.take(columns).independent]
        estimates = np.r_[np.log(sample.y.mean() / (1 - sample.y.mean())), np.zeros(len(columns))]
        logits = np.full(sample.n, estimates[0])
        deviance = _deviances(sample.y, logits).sum()
        for count in range(_MOST_STEPS):
            if count == _USUAL_STEPS and _lone_separators(sample, columns):
                break
            try:
                step, whitening = _newton(sample, columns, logits)
            except np.linalg.LinAlgError:
                break
            change = _logits(sample, columns, step)
            if (np.abs(change) <= _SETTLED * (1 + np.abs(logits))).all():
                return cls(sample, columns, estimates + step, whitening, float(deviance))
            for share in 0.5 ** np.arange(_MOST_HALVINGS):
                if (reached := _deviances(sample.y, logits + share * change).sum()) <= deviance * (1 + 1e-10):
                    break
            estimates, logits, deviance = estimates + share * step, logits + share * change, reached
        raise NotComputableError(_separation(sample, columns), "variables")

    @property
    def null_deviance(self) -> float:
        counts = np.array([self.sample.informative, self.sample.n - self.sample.informative])
        return float(-2 * counts @ np.log(counts / self.sample.n))

    @property
    def chi2(self) -> float:
        return max(self.null_deviance - self.deviance, 0) if self.size else 0.0

    @property
    def p(self) -> float:
        return float(chi2_p(self.chi2, self.size)) if self.size else np.nan

    @property
    def r2(self) -> float:
        """Nagelkerke's."""
        return float(np.expm1(-self.chi2 / self.sample.n) / np.expm1(-self.null_deviance / self.sample.n))

    @property
    def aic(self) -> float:
        return self.deviance + 2 * (self.size + 1)

    def working_scatter(self) -> Scatter:
        """Its sums of squares are the Wald statistics of the terms in the model and the score statistics of others."""
        logits, everything = self.own[0], np.arange(len(self.sample.predictors))
        response = np.sqrt(_weights(logits)) * logits + _pearson(self.sample.y, logits)

        def blocks() -> Iterator[Floats]:
            return (np.column_stack([b, response[part]]) for part, b in _weighted(self.sample, everything, logits))

        squares = np.asarray(sum(block.T @ block for block in blocks()))
        # The root is a triangle, so what lies past its first row is centred on the weighted means.
        return Scatter(Scatter.of_centred(squares, self.sample.n, blocks).root[1:, 1:], self.sample.n - 1)

    def aic_change(self, gain: float, added: int) -> float:
        return 2 * added - gain

    def coefficients(self) -> pd.DataFrame:
        b, errors = self.b, self.errors()
        reach = self.quantile * errors
        with np.errstate(over="ignore"):
            odds = {"odds_ratio": np.exp(b), "odds_low": np.exp(b - reach), "odds_high": np.exp(b + reach)}
        return pd.DataFrame({"b": b, "se": errors, "z": b / errors, "p": z_p(b / errors), **odds, "vif": self.vifs})

    def fit(self) -> pd.DataFrame:
        deviances = {"deviance": self.deviance, "null_deviance": self.null_deviance}
        test = {"chi2": self.chi2, "df": self.size, "p": self.p}
        return one_row(n=self.sample.n, **deviances, **test, aic=self.aic, nagelkerke=self.r2, auc=self.roc.area)

    def terms(self) -> pd.DataFrame:
        names, squares, sizes = self.term_squares()
        return pd.DataFrame({"wald": squares, "df": sizes, "p": chi2_p(squares, sizes)}, names)

    @cached_property
    def fitted(self) -> Floats:
        return probability(self.own[0])

    @cached_property
    def roc(self) -> "Roc":
        return Roc.of(self.sample.y, self.own[0])

    def cases(self) -> pd.DataFrame:
        y, (logits, variances) = self.sample.y, self.own
        leverage, signs, deviances = variances * _weights(logits), 2 * y - 1, _deviances(y, logits)
        shift = _pearson(y, logits) ** 2 * leverage / self.slack(leverage)
        columns = {
            "observed": y.astype(np.intp),
            "fitted": self.fitted,
            "residual": signs * np.sqrt(deviances),
            "studentized": signs * np.sqrt(deviances + shift),
            "leverage": leverage,
            "cook": shift / self.slack(leverage) / (self.size + 1),
        }
        return pd.DataFrame(columns, self.sample.cases, copy=False)

    def outlier_p(self, studentized: Floats) -> Floats:
        return np.asarray(z_p(studentized))

    def classification(self, sample: Sample, cutoff: float) -> Classification:
        fitted = self.fitted if sample is self.sample else probability(self.apply(sample)[0])
        return Classification.of(sample.y.astype(np.intp), (fitted > cutoff).astype(np.intp), sample.outcomes)

    def intervals(self, values: Floats, variances: Floats) -> dict[str, Floats]:
        reach = self.quantile * np.sqrt(variances)
        return {"fitted": probability(values), "low": probability(values - reach), "high": probability(values + reach)}

    def predictions(self, sample: Sample, cutoff: float) -> pd.DataFrame:
        frame = pd.DataFrame(self.intervals(*self.apply(sample)), sample.cases)
        return frame.assign(predicted=np.where(frame["fitted"] > cutoff, *sample.outcomes[::-1]))

    def performance(self, sample: Sample, cutoff: float) -> dict[str, float]:
        return {"auc": Roc.of(sample.y, self.apply(sample)[0]).area, **rates(self.classification(sample, cutoff))}


def rates(matrix: Classification) -> dict[str, float]:
    """In percent."""
    false_positive, false_negative = 100 * matrix.error_rates
    return {"correct": 100 * matrix.accuracy, "false_positive": false_positive, "false_negative": false_negative}


@frozen
class Roc:
    """The shares of each outcome that are taken for events, as the cutoff falls."""

    false: Floats
    true: Floats

    @classmethod
    def of(cls, y: Floats, logits: Floats) -> "Roc":
        # Rounding joins cases with equal predictors, whose logits a matrix product may set apart in the last digit.
        _values, places = np.unique(-logits.round(10), return_inverse=True)
        false, true = (np.r_[0, np.bincount(places, weights).cumsum()] for weights in (1 - y, y))
        return cls(false / (false[-1] or np.nan), true / (true[-1] or np.nan))

    @property
    def area(self) -> float:
        return float(np.diff(self.false) @ (self.true[1:] + self.true[:-1]) / 2)


def _lone_separators(sample: Sample, columns: Integers) -> list[Message]:
    """Sentences that name the variables, and the levels, that separate the outcomes alone."""
    variables, levels, is_event = [], [], sample.y == 1
    for name, (first, *_others) in sample.terms(columns).items():
        if sample.predictors[first].level is None:
            events, others = (sample.column(first)[rows] for rows in (is_event, ~is_event))
            variables += [name] * bool(events.min() >= others.max() or events.max() <= others.min())
        else:
            shares = pd.Series(sample.y).groupby(sample.data.categories[name].array[sample.rows], observed=True).mean()
            levels += [f"{name} = {level}" for level in shares.index[shares.isin([0, 1])]]
    overlap = [_("The outcomes don't overlap in {names}.", names=variables)] * bool(variables)
    return overlap + [_("Only one outcome occurs where {levels}.", levels=levels)] * bool(levels)


def _separation(sample: Sample, columns: Integers) -> Message:
    cause = _(
        "The predictors separate the two outcomes of '{name}' perfectly, in all cases or in some, so the logistic "
        "coefficients would be infinite.",
        name=sample.response,
    )
    cure = _(
        "Leave out predictors with {--exclude} or rare levels with {--where}, or use discriminant analysis "
        "(discriminant)."
    )
    return joined([cause, *_lone_separators(sample, columns), cure])
