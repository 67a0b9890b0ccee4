"""The numbers of the search for outliers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.outliers import mardia
from statreport.analyses.outliers.options import OutlierOptions
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.language import Message, _, joined
from statreport.core.result import Result
from statreport.core.table import one_row
from statreport.numerics.moments import correlation_of, moments_of
from statreport.numerics.outlier_pattern import SecondLook, second_look
from statreport.numerics.robust_scatter import sampling_note
from statreport.numerics.sampling import sampled_rows
from statreport.numerics.screening import Measured, Rules, Screening, screen

_CELLS_AT_ONCE, _MOST_TESTED_CELLS = 500_000, 3_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Outliers(Result):
    analysis = "outliers"
    options: OutlierOptions
    screening: Screening

    @property
    def notes(self) -> tuple[Message, ...]:
        stick, obstacle = self.screening.sharpest, self.screening.obstacle
        if obstacle:
            instead = _(
                "Outliers were therefore sought by the classical distance alone, in which they can mask each other."
            )
            return (joined([obstacle, instead]),)
        return (sampling_note(stick.sampled, self.dataset.n),) if stick.sampled < self.dataset.n else ()

    @property
    def outlier_names(self) -> pd.Index:
        return self.dataset.cases[self.look.outliers]

    @property
    def verdicts(self) -> dict[str, str]:
        return {"pattern": self.look.pattern, "normality": "rejected" if any(self.departures) else "plausible"}

    @property
    def departures(self) -> tuple[bool, bool]:
        """Whether Mardia's skewness and kurtosis are significant."""
        tests = self.normality.iloc[0]
        return bool(tests["skewness_p"] < self.options.alpha), bool(tests["kurtosis_p"] < self.options.alpha)

    @property
    def distances_differ(self) -> bool:
        """They are the same where the robust estimate keeps every case, and weighs them alike."""
        stick = self.screening.sharpest
        return self.is_robust and (stick.cases < stick.sampled or self.options.robust in ("s", "m"))

    @property
    def is_robust(self) -> bool:
        return self.screening.robust is not None

    @cached_property
    def measured(self) -> Measured:
        return self.screening.measure(self.dataset.matrix)

    @cached_property
    def flagged_rows(self) -> Integers:
        """Farthest first."""
        rows = np.flatnonzero(self.measured.flags)
        return rows[np.argsort(-self.measured.sharpest[rows], kind="stable")]

    @cached_property
    def look(self) -> SecondLook:
        return second_look(self.dataset.matrix, list(self.dataset.variables), self.screening, self.flagged_rows)

    @cached_property
    def distances(self) -> pd.DataFrame:
        classical, sharpest, flags = self.measured
        columns = {"mahalanobis2": classical, "robust2": sharpest if self.is_robust else np.nan, "outlier": flags}
        return pd.DataFrame(columns, self.dataset.cases)

    @cached_property
    def flagged(self) -> pd.DataFrame:
        """The flagged cases, farthest first, each with the variable in which it deviates most."""
        rows, step = self.flagged_rows, _CELLS_AT_ONCE // self.dataset.p
        variables, deviations = np.empty(len(rows), dtype=np.intp), np.empty(len(rows))
        for part in (slice(start, start + step) for start in range(0, len(rows), step)):
            values = self.screening.sharpest.standardized(self.dataset.matrix[rows[part]])
            variables[part] = np.abs(values).argmax(axis=1)
            deviations[part] = values[np.arange(len(values)), variables[part]]
        columns = {
            "mahalanobis2": self.measured.classical[rows],
            **({"robust2": self.measured.sharpest[rows]} if self.is_robust else {}),
            "variable": self.dataset.variables[variables],
            "value": self.dataset.measured.to_numpy()[rows, variables],
            "deviation": deviations,
            "confirmed": np.isin(rows, self.look.outliers),
        }
        return pd.DataFrame(columns, self.dataset.cases[rows])

    @cached_property
    def cuts(self) -> pd.DataFrame:
        measured = {"classical": (self.screening.classical, self.measured.classical)}
        if self.screening.robust:
            measured["robust"] = (self.screening.robust, self.measured.sharpest)
        rows = [
            (stick.cases, self.screening.rank, stick.cut, distances.max(), np.count_nonzero(distances > stick.cut))
            for stick, distances in measured.values()
        ]
        return pd.DataFrame(rows, list(measured), ["n", "df", "cut", "largest", "beyond"])

    @cached_property
    def estimates(self) -> pd.DataFrame:
        """Each variable's centre and spread, from all cases and from the regular ones."""
        columns: dict[str, Floats] = {}
        for prefix, stick in (("", self.screening.classical), ("robust_", self.screening.robust)):
            if stick:
                columns[f"{prefix}mean"] = stick.scaling.origin + stick.scaling.offset
                columns[f"{prefix}sd"] = stick.deviations
        return pd.DataFrame(columns, self.dataset.variables)

    @property
    def robust_covariance(self) -> pd.DataFrame | None:
        covariance, names = self.screening.sharpest.covariance, self.dataset.variables
        return None if covariance is None else pd.DataFrame(covariance, names, names)

    @property
    def robust_correlation(self) -> pd.DataFrame | None:
        covariance, names = self.screening.sharpest.covariance, self.dataset.variables
        return None if covariance is None else pd.DataFrame(correlation_of(covariance), names, names)

    @cached_property
    def normality(self) -> pd.DataFrame:
        most = min(mardia.most_cases(self.screening.rank), _MOST_TESTED_CELLS // self.dataset.p)
        rows = self.dataset.matrix[sampled_rows(self.dataset.n, most, self.options.seed)]
        return one_row(**mardia.statistics(self.screening.classical.whitened(rows)))


def fit(data: Dataset, options: OutlierOptions) -> Outliers:
    rules = Rules(data.n, options.robust, options.alpha, options.seed)
    return Outliers(data, options, screen(data.matrix, list(data.variables), rules, moments_of(data)))
