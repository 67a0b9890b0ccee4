"""Ordinary least squares."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.regression.design import Sample
from statreport.analyses.regression.model import Model
from statreport.core.arrays import Floats, Integers
from statreport.core.errors import NotComputableError
from statreport.core.language import _
from statreport.core.table import one_row
from statreport.numerics.least_squares import DEPENDENT, Scatter
from statreport.numerics.significance import f_p, t_p

_ROUNDING = 1e-11  # of the response's length; what an exact fit leaves is no larger


@dataclass(frozen=True, eq=False)
class Linear(Model):
    @classmethod
    def of(cls, sample: Sample, columns: Integers) -> "Linear":
        fit, lengths = sample.scatter.fit(columns, [-1]), sample.scatter.lengths
        slopes, residual = fit.coefficients[:, 0], float(fit.residual[0, 0])
        rounding = _ROUNDING * np.hypot(lengths[-1], 1e-4 * sample.means[-1] * np.sqrt(sample.n))  # an offset adds some
        if residual <= rounding**2:
            slopes, residual = np.where(np.abs(slopes) * lengths[fit.kept] > rounding, slopes, 0), 0.0
        whitening = np.zeros((len(slopes) + 1, len(slopes) + 1))
        whitening[0, 0], whitening[1:, 1:] = sample.n**-0.5, fit.whitening
        return cls(sample, fit.kept, np.r_[sample.means[-1], slopes], whitening, residual)

    @property
    def total(self) -> float:
        return float(self.sample.scatter.lengths[-1] ** 2)

    @property
    def is_exact(self) -> bool:
        return self.deviance == 0

    @property
    def scale(self) -> float:
        return float(np.sqrt(self.deviance / self.df))

    @property
    def r2(self) -> float:
        return max(1 - self.deviance / self.total, 0) if self.size else 0.0

    @property
    def adjusted_r2(self) -> float:
        return 1 - (1 - self.r2) * (self.sample.n - 1) / self.df

    @property
    def f(self) -> float:
        if not self.size:
            return np.nan
        return np.inf if self.is_exact else self.r2 * self.total / self.size / self.scale**2

    @property
    def p(self) -> float:
        return float(f_p(self.f, self.size, self.df))

    def _floored(self, residual: float) -> float:
        """Among exact fits the smallest then has the best AIC."""
        return max(residual, DEPENDENT**2 * self.total)

    @property
    def aic(self) -> float:
        n = self.sample.n
        return float(n * (np.log(2 * np.pi * self._floored(self.deviance) / n) + 1) + 2 * (self.size + 2))

    def working_scatter(self) -> Scatter:
        return self.sample.scatter

    def aic_change(self, gain: float, added: int) -> float:
        ratio = self._floored(self.deviance - gain) / self._floored(self.deviance)
        return float(self.sample.n * np.log(ratio) + 2 * added)

    def require_residuals(self) -> None:
        if self.is_exact:
            raise NotComputableError(_("The model fits every case exactly, so there are no residuals to examine."))

    def _tests(self, errors: Floats) -> dict[str, Floats]:
        t = self.b / (np.nan if self.is_exact else errors)
        return {"b": self.b, "se": errors, "t": t, "p": t_p(t, self.df)}

    def coefficients(self) -> pd.DataFrame:
        lengths, errors = self.sample.scatter.lengths, self.errors()
        standardizing, reach = np.r_[np.nan, lengths[self.columns] / lengths[-1]], self.quantile * errors
        standardized = {"beta": self.b * standardizing, "beta_se": errors * standardizing}
        limits = {"low": self.b - reach, "high": self.b + reach}
        return pd.DataFrame(standardized | self._tests(errors) | limits | {"vif": self.vifs})

    @cached_property
    def _robust_root(self) -> Floats:
        """Of the HC3 covariance, which holds whether or not the residuals' variance is constant."""
        self.require_residuals()
        deleted = self.residuals / self.slack(self.own[1])
        deleted = np.where(np.isnan(deleted), self.scale, deleted)  # a case with no residual gets the usual one
        parts = ((block @ self.whitening) * deleted[part, None] for part, block in self.blocks(self.sample))
        values, vectors = np.linalg.eigh(sum(part.T @ part for part in parts))
        return np.asarray(self.whitening @ vectors * np.sqrt(values.clip(DEPENDENT**2 * values[-1])))

    def robust(self) -> pd.DataFrame:
        return pd.DataFrame(self._tests(self.errors(self._robust_root)))

    def fit(self) -> pd.DataFrame:
        shares = {"r": np.sqrt(self.r2), "r2": self.r2, "adjusted_r2": self.adjusted_r2, "se": self.scale}
        aic = np.nan if self.is_exact else self.aic
        return one_row(n=self.sample.n, **shares, f=self.f, df1=self.size, df2=self.df, p=self.p, aic=aic)

    def anova(self) -> pd.DataFrame:
        squares = self.total * np.array([self.r2, 0, 1]) + [0, self.deviance, 0]
        columns = {
            "ss": squares,
            "percent": 100 * squares / self.total,
            "df": [self.size, self.df, self.sample.n - 1],
            "ms": squares / [self.size or np.nan, self.df, np.nan],
            "f": [self.f, np.nan, np.nan],
            "p": [self.p, np.nan, np.nan],
        }
        return pd.DataFrame(columns, ["regression", "residual", "total"])

    def terms(self) -> pd.DataFrame:
        self.require_residuals()
        names, squares, sizes = self.term_squares()
        f = squares / sizes / self.scale**2
        return pd.DataFrame({"ss": squares, "df": sizes, "f": f, "p": f_p(f, sizes, self.df)}, names)

    def partial_correlations(self) -> dict[str, Floats]:
        """Each predictor's with the response, when the others are taken out of both or only out of the predictor."""
        own = self.estimates[1:] / np.linalg.norm(self.whitening[1:], axis=1)
        with np.errstate(invalid="ignore"):
            return {"partial": own / np.sqrt(own**2 + self.deviance), "semipartial": own / np.sqrt(self.total)}

    @cached_property
    def residuals(self) -> Floats:
        return np.zeros(self.sample.n) if self.is_exact else self.sample.y - self.own[0]

    def cases(self) -> pd.DataFrame:
        fitted, leverage = self.own
        slack = self.slack(leverage)
        with np.errstate(divide="ignore", invalid="ignore"):  # the other cases may fit exactly
            internal = self.residuals / self.scale / np.sqrt(slack)
            external = internal * np.sqrt((self.df - 1 or np.nan) / np.maximum(self.df - internal**2, 0))
        columns = {"observed": self.sample.y, "fitted": fitted, "residual": self.residuals, "studentized": external}
        cook = internal**2 * leverage / slack / (self.size + 1)
        return pd.DataFrame(columns | {"leverage": leverage, "cook": cook}, self.sample.cases, copy=False)

    def outlier_p(self, studentized: Floats) -> Floats:
        return np.asarray(t_p(studentized, self.df - 1))

    def intervals(self, values: Floats, variances: Floats) -> dict[str, Floats]:
        """For the mean response, and for a single case."""
        mean, single = (self.quantile * self.scale * np.sqrt(variances + own) for own in (0, 1))
        limits = {"low": -mean, "high": mean, "prediction_low": -single, "prediction_high": single}
        return {"fitted": values} | {key: values + reach for key, reach in limits.items()}

    def predictions(self, sample: Sample, cutoff: float) -> pd.DataFrame:
        return pd.DataFrame(self.intervals(*self.apply(sample)), sample.cases)

    def performance(self, sample: Sample, cutoff: float) -> dict[str, float]:
        """R² compares the errors with those of predicting the fitted cases' mean."""
        errors, plain = sample.y - self.apply(sample)[0], sample.y - self.estimates[0]
        r2 = 1 - errors @ errors / (plain @ plain or np.nan)
        return {"r2": r2, "rmse": np.sqrt(np.mean(errors**2)), "mae": np.abs(errors).mean()}
