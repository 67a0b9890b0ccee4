"""Cronbach's α and the items' statistics, all from the covariance matrix."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.reliability.options import ReliabilityOptions
from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _, about
from statreport.core.result import Result
from statreport.core.table import one_row
from statreport.numerics.alpha import ACCEPTABLE_ALPHA, alpha, alpha_interval, alpha_of, are_ratings
from statreport.numerics.correlations import critical_correlation
from statreport.numerics.decomposition import symmetric_spectrum
from statreport.numerics.moments import correlation_of, moments_of
from statreport.numerics.parallel_analysis import leading_above, random_eigenvalues

MOST_ITEMS = 1000
GRADES = {"excellent": 0.9, "good": 0.8, "acceptable": ACCEPTABLE_ALPHA, "questionable": 0.6, "poor": -np.inf}
OPPOSED = -0.2  # an item's correlation with the sum of the others


@dataclass(frozen=True, eq=False, repr=False)
class Reliability(Result):
    analysis = "reliability"
    options: ReliabilityOptions
    signs: Floats  # -1 for a reversed item

    @cached_property
    def covariance(self) -> Floats:
        return moments_of(self.dataset, cross=True).covariance * np.outer(self.signs, self.signs)

    @cached_property
    def correlation(self) -> pd.DataFrame:
        return pd.DataFrame(correlation_of(self.covariance), self.dataset.variables, self.dataset.variables)

    @cached_property
    def ends(self) -> tuple[float, float] | None:
        """The lowest and highest answer, if the items are ratings."""
        values = self.dataset.matrix
        return (float(values.min()), float(values.max())) if are_ratings(values) else None

    @cached_property
    def offsets(self) -> Floats:
        """A reversed item is this less its value: the sum of the scale's ends, or else of the item's own."""
        offsets, turned = np.zeros(self.dataset.p), self.signs < 0
        values = self.dataset.matrix[:, turned]
        offsets[turned] = sum(self.ends) if turned.any() and self.ends else values.min(axis=0) + values.max(axis=0)
        return offsets

    @property
    def notes(self) -> tuple[Message, ...]:
        if not len(names := self.dataset.variables[self.signs < 0]):
            return ()
        note = about(
            "The item {names} was reversed within its own range.",
            "The items {names} were reversed, each within its own range.",
            names,
        )
        if self.ends:
            note = about(
                "The item {names} was reversed on the scale from {low:g} to {high:g}.",
                "The items {names} were reversed on the scale from {low:g} to {high:g}.",
                names,
                low=self.ends[0],
                high=self.ends[1],
            )
        return (note,)

    @cached_property
    def items(self) -> pd.DataFrame:
        means, variances = moments_of(self.dataset).mean * self.signs + self.offsets, self.covariance.diagonal()
        rest = _rest_variances(self.covariance)
        columns = {
            "mean": means,
            "sd": np.sqrt(variances),
            "mean_without": means.sum() - means,
            "variance_without": rest,
            "item_total": _item_totals(self.covariance),
            "alpha_without": alpha_of(len(means) - 1, variances.sum() - variances, rest),
        }
        return pd.DataFrame(columns, self.dataset.variables)

    @cached_property
    def fit(self) -> pd.DataFrame:
        n, p, value, correlation = self.dataset.n, self.dataset.p, alpha(self.covariance), self.correlation.to_numpy()
        low, high = alpha_interval(value, n, p)
        turned = np.where(self.dataset.variables.isin(self.opposed), -1.0, 1.0)
        return one_row(
            items=p,
            mean=self.items["mean"].sum(),
            sd=np.sqrt(self.covariance.sum()),
            mean_r=(correlation.sum() - p) / (p * (p - 1)),
            alpha=value,
            low=low,
            high=high,
            standardized_alpha=alpha(correlation),
            **({"alpha_if_reversed": alpha(self.covariance, turned)} if self.opposed else {}),
        )

    @cached_property
    def scores(self) -> pd.DataFrame:
        sums = self.dataset.matrix @ self.signs + self.offsets.sum()
        return pd.DataFrame({"sum": sums, "mean": sums / self.dataset.p}, self.dataset.cases)

    @cached_property
    def _spectrum(self) -> tuple[Floats, Floats]:
        return symmetric_spectrum(self.correlation.to_numpy())

    @cached_property
    def dimensions(self) -> int:
        """How many components pass parallel analysis."""
        chance = random_eigenvalues(self.dataset.n, np.ones(self.dataset.p), self.options.seed)
        return leading_above(self._spectrum[0], chance)

    @cached_property
    def opposed(self) -> list[str]:
        """The items that clearly run against the majority.

        They are judged with all of them turned round, since where half are reversed, no item follows the plain sum.
        """
        if not self.dimensions:
            return []
        sides = np.where(self._spectrum[1][:, 0] < 0, -1.0, 1.0)
        sides *= np.sign(sides.sum() or sides[0])
        following = sides * _item_totals(self.correlation.to_numpy() * np.outer(sides, sides))
        limit = min(OPPOSED, -critical_correlation(self.dataset.n))
        return list(self.dataset.variables[(sides < 0) & (following < limit)])

    @property
    def verdicts(self) -> dict[str, str]:
        value = round(self.fit["alpha"].iloc[0], 2)  # as the sentences print it
        return {
            "consistency": next(grade for grade, least in GRADES.items() if value >= least),
            "direction": "opposed" if self.opposed else "aligned",
            "dimensions": ("none", "one", "several")[min(self.dimensions, 2)],
        }


def _rest_variances(covariance: Floats) -> Floats:
    """Of the sum of the other items."""
    rest: Floats = (covariance.sum() - 2 * covariance.sum(axis=1) + covariance.diagonal()).clip(0)
    return rest


def _item_totals(covariance: Floats) -> Floats:
    rest, own = _rest_variances(covariance), covariance.diagonal()
    totals: Floats = (covariance.sum(axis=1) - own) / np.sqrt(np.where(rest > 1e-12 * own.sum(), rest, np.nan) * own)
    return totals


def fit(data: Dataset, options: ReliabilityOptions) -> Reliability:
    if not 2 <= data.p <= MOST_ITEMS or data.n < 3:
        message = _(
            "Cronbach's α needs from 2 to {limit} items and at least 3 cases (items: {items}, cases: {cases}).",
            limit=MOST_ITEMS,
            items=data.p,
            cases=data.n,
        )
        raise NotComputableError(message)
    turned = data.variable_names(options.reverse, "reverse")
    result = Reliability(data, options, np.where(data.variables.isin(turned), -1.0, 1.0))
    if np.isnan(alpha(result.covariance)):
        raise NotComputableError(_("The items have the same sum in every case, so Cronbach's α does not exist."))
    return result
