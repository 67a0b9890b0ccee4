"""What linear and logistic models have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.regression.design import Predictor, Sample
from statreport.core.arrays import Booleans, Floats, Integers
from statreport.numerics.least_squares import Scatter
from statreport.numerics.significance import critical_t

_FULL_LEVERAGE = 1 - 1e-9


def centred_blocks(sample: Sample, columns: Integers, cases: Sample | None = None) -> Iterator[tuple[slice, Floats]]:
    """The sample's cases or others, less the sample's means, with a first column of ones."""
    for part, block in (cases or sample).blocks(columns):
        rows = np.ones((len(block), len(columns) + 1), order="F")
        np.subtract(block, sample.means[columns], out=rows[:, 1:])
        yield part, rows


def _joint_square(estimates: Floats, whitening: Floats) -> float:
    """b'(WW')⁻¹b, for some coefficients and their rows of a whitening matrix."""
    if len(estimates) == 1:  # the usual term, of which a stepwise search has thousands
        return float(estimates[0] ** 2 / (whitening[0] @ whitening[0]))
    return float(np.square(estimates @ Scatter(whitening.T, len(whitening)).whitening).sum())


@dataclass(frozen=True, eq=False)
class Model(ABC):
    """Fitted on centred predictors, so that their offsets cost no digits."""

    sample: Sample
    columns: Integers  # among the sample's predictors
    estimates: Floats  # the value at the predictors' means, then the slopes
    whitening: Floats  # W, with WW' the estimates' covariance over `scale` squared
    deviance: float  # for a linear model, the residual sum of squares

    @property
    def predictors(self) -> list[Predictor]:
        return [self.sample.predictors[at] for at in self.columns]

    @property
    def size(self) -> int:
        return len(self.columns)

    @property
    def df(self) -> int:
        return self.sample.n - self.size - 1

    @property
    def scale(self) -> float:
        return 1.0

    @property
    def quantile(self) -> float:
        """The half-width of a 95% interval, in standard errors."""
        return float(critical_t(np.inf if self.sample.outcomes else self.df))

    @property
    def is_exact(self) -> bool:
        return False

    @cached_property
    def _uncentring(self) -> Floats:
        matrix = np.eye(self.size + 1)
        matrix[0, 1:] = -self.sample.means[self.columns]
        return matrix

    @property
    def b(self) -> Floats:
        """The constant, then the slopes."""
        return self._uncentring @ self.estimates

    def errors(self, whitening: Floats | None = None) -> Floats:
        """Of `b`, perhaps by another root of the estimates' covariance."""
        root = self.whitening * self.scale if whitening is None else whitening
        return np.asarray(np.linalg.norm(self._uncentring @ root, axis=1))

    @property
    def vifs(self) -> Floats:
        return np.insert(1 / self.sample.scatter.take(self.columns).tolerances, 0, np.nan)

    def blocks(self, sample: Sample) -> Iterator[tuple[slice, Floats]]:
        return centred_blocks(self.sample, self.columns, sample)

    def apply(self, sample: Sample) -> tuple[Floats, Floats]:
        """Each case's linear predictor, and that value's variance over `scale` squared."""
        values, variances = np.empty((2, sample.n))
        for part, block in self.blocks(sample):
            values[part], whitened = block @ self.estimates, block @ self.whitening
            variances[part] = np.einsum("ij,ij->i", whitened, whitened)
        return values, variances

    @cached_property
    def own(self) -> tuple[Floats, Floats]:
        """`apply` on the cases that were fitted."""
        return self.apply(self.sample)

    def is_beyond(self, sample: Sample) -> Booleans:
        """Which cases lie further from the predictors' means than any fitted case, by Mahalanobis distance."""
        whitening = self.sample.scatter.take(self.columns).whitening

        def distances(cases: Sample) -> Floats:
            parts = (np.linalg.norm(block[:, 1:] @ whitening, axis=1) for _part, block in self.blocks(cases))
            return np.concatenate([np.zeros(0), *parts])

        return np.asarray(distances(sample) > distances(self.sample).max() * (1 + 1e-9))

    def term_squares(self) -> tuple[list[str], Floats, Integers]:
        """Each term's name, Wald statistic and number of coefficients."""
        terms = self.sample.terms(self.columns)
        places = [self.columns.searchsorted(own) + 1 for own in terms.values()]
        squares = [_joint_square(self.estimates[own], self.whitening[own]) for own in places]
        return list(terms), np.array(squares), np.array([len(own) for own in places], dtype=np.intp)

    @staticmethod
    def slack(leverage: Floats) -> Floats:
        """1 − h; not a number for a case that alone decides a coefficient, and so has no residual to judge."""
        return np.where(leverage < _FULL_LEVERAGE, 1 - leverage, np.nan)

    @property
    @abstractmethod
    def aic(self) -> float: ...

    @property
    @abstractmethod
    def p(self) -> float:
        """Of the test that all slopes are zero."""

    @property
    @abstractmethod
    def r2(self) -> float: ...

    @abstractmethod
    def working_scatter(self) -> Scatter:
        """Of all predictors on offer and a response, whose least squares approximate the neighbouring models."""

    @abstractmethod
    def aic_change(self, gain: float, added: int) -> float:
        """If so many more coefficients explained that much more of the working response."""

    @abstractmethod
    def coefficients(self) -> pd.DataFrame: ...

    @abstractmethod
    def fit(self) -> pd.DataFrame: ...

    @abstractmethod
    def terms(self) -> pd.DataFrame: ...

    @abstractmethod
    def cases(self) -> pd.DataFrame: ...

    @abstractmethod
    def outlier_p(self, studentized: Floats) -> Floats: ...

    @abstractmethod
    def intervals(self, values: Floats, variances: Floats) -> dict[str, Floats]: ...

    @abstractmethod
    def predictions(self, sample: Sample, cutoff: float) -> pd.DataFrame: ...

    @abstractmethod
    def performance(self, sample: Sample, cutoff: float) -> dict[str, float]: ...
