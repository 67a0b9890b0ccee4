"""The numbers of multidimensional scaling."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.mds.classical import Classical
from statreport.analyses.mds.objects import Objects, recognized
from statreport.analyses.mds.options import MdsOptions
from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _, joined
from statreport.core.table import one_row, require_printable_square
from statreport.numerics.decomposition import by_axis, decompose, oriented
from statreport.numerics.distances import condensed_distances
from statreport.numerics.moments import standardized
from statreport.numerics.parallel_analysis import random_eigenvalues
from statreport.ordination.results import Map

MOST_OBJECTS = {"classical": 5000, "nonmetric": 2000}
COMPARED_DIMENSIONS = 5
PERFECT_STRESS = 0.001
FITS = {"exact": PERFECT_STRESS, "excellent": 0.05, "good": 0.1, "fair": 0.2, "poor": np.inf}  # limits of the stress
WORTH_A_DIMENSION = 0.025  # the fall in stress that one more dimension must bring
NOTABLE_NEGATIVE = 5.0  # per cent
_OBJECTS_FOR_A_DIMENSION = 4
_SHRUNK, _DISTORTED = 0.1, 0.1  # the signs of a degenerate map, as shares of the given distances
_COMPARED_UP_TO = 500  # past so many objects, nonmetric maps are compared only up to one dimension more
_CHANCE_VARIABLES = 200


@dataclass(frozen=True, eq=False, repr=False)
class Configuration(Map):
    analysis = "mds"
    options: MdsOptions
    objects: Objects
    classical: Classical
    points: Floats
    converged: bool

    @property
    def is_nonmetric(self) -> bool:
        return self.options.method == "nonmetric"

    @property
    def notes(self) -> tuple[Message, ...]:
        notes = [*super().notes]
        if not self.converged:
            notes.append(_("The search for the map did not converge, so try {--starts} or fewer dimensions."))
        if self.is_degenerate:
            notes.append(_("The nonmetric map is degenerate, so use {--method classical}."))
        return tuple(notes)

    @cached_property
    def is_degenerate(self) -> bool:
        """Whether the stress is zero only because the order of the distances demands so little.

        That happens with few objects or many ties, and with separate groups, each of which shrinks to a point.
        """
        if not self.is_nonmetric or self.stress >= PERFECT_STRESS or self.count >= self.classical.rank:
            return False
        given = self.objects.given
        shrunk = self.mapped < _SHRUNK * given
        return bool(shrunk.mean() > _SHRUNK or np.linalg.norm(self.mapped - given) > _DISTORTED * np.linalg.norm(given))

    @property
    def has_few_objects(self) -> bool:
        """So few that most orders of their distances can be kept."""
        return self.is_nonmetric and self.dataset.n <= _OBJECTS_FOR_A_DIMENSION * self.count

    @cached_property
    def dominant_variable(self) -> str | None:
        """On raw values, the variable that has more variance than all the others together."""
        data = self.dataset
        unweighted = self.options.distance in ("disagreement", "braycurtis")
        if data.kind != "data" or self.options.scale != "raw" or data.p <= 2 or unweighted:
            return None
        variances = data.values.var()
        return str(variances.idxmax()) if variances.max() > variances.sum() / 2 else None

    @property
    def fit_verdict(self) -> str:
        return "degenerate" if self.is_degenerate else next(word for word, limit in FITS.items() if self.stress < limit)

    @property
    def verdicts(self) -> dict[str, str]:
        verdicts = {
            "fit": self.fit_verdict,
            "dimensions": self._dimensions_verdict(),
            "axes": "chance" if self.is_shapeless else "interpreted",
            "scales": "balanced" if self.dominant_variable is None else "dominated",
        }
        if self.is_nonmetric:
            verdicts["objects"] = "few" if self.has_few_objects else "enough"
        else:
            far = self.fit["negative_percent"].iloc[0] >= NOTABLE_NEGATIVE
            verdicts["distances"] = "non_euclidean" if far else "euclidean"
        return verdicts

    def _dimensions_verdict(self) -> str:
        stresses, count = self.stresses["stress"], self.count
        if count > 1 and stresses[count - 1] < min(FITS["good"], self.stress + WORTH_A_DIMENSION):
            return "fewer"
        gains = count < len(stresses) and stresses[count + 1] <= self.stress - WORTH_A_DIMENSION
        return "more" if gains and self.stress >= FITS["excellent"] else "enough"

    @cached_property
    def coordinates(self) -> pd.DataFrame:
        return by_axis(self.points, self.dataset.cases)

    @cached_property
    def mapped(self) -> Floats:
        """The map's distances of all pairs."""
        return condensed_distances(self.points)

    @cached_property
    def targets(self) -> Floats:
        """What the map's distances should be: the given ones, or the disparities."""
        return self.objects.ranking.disparities(self.mapped) if self.is_nonmetric else self.objects.given

    @cached_property
    def stress_parts(self) -> tuple[float, float]:
        gaps, base = self.mapped - self.targets, self.mapped if self.is_nonmetric else self.targets
        return float(gaps @ gaps), float(base @ base)

    @property
    def stress(self) -> float:
        return float(np.sqrt(self.stress_parts[0] / self.stress_parts[1]))

    @cached_property
    def fit(self) -> pd.DataFrame:
        varied = min(np.ptp(self.mapped), np.ptp(self.targets)) > 1e-9 * self.mapped.max()
        r2 = np.corrcoef(self.mapped, self.targets)[0, 1] ** 2 if varied else np.nan
        if self.is_nonmetric:
            return one_row(stress=self.stress, r2=r2)
        negative = 100 * np.abs(self.spectrum[self.spectrum < 0]).sum() / np.abs(self.spectrum).sum()
        return one_row(stress=self.stress, r2=r2, percent=self.shown_percent, negative_percent=negative)

    @cached_property
    def stresses(self) -> pd.DataFrame:
        """The stress of the best map in each number of dimensions."""
        costly = self.is_nonmetric and self.dataset.n > _COMPARED_UP_TO
        counts = range(1, min(self.count + 1 if costly else self.dataset.n, self.classical.points.shape[1]) + 1)
        return pd.DataFrame({"stress": [self._in(count).stress for count in counts]}, counts)

    def _in(self, count: int) -> "Configuration":
        return self if count == self.count else _mapped(self.objects, self.classical, [1.0] * count)

    def pair(self, index: int) -> tuple[str, str]:
        """The names of the pair at this place in `given`."""
        starts = np.r_[0, np.arange(self.dataset.n - 1, 0, -1).cumsum()]
        first = int(np.searchsorted(starts, index, "right")) - 1
        return str(self.dataset.cases[first]), str(self.dataset.cases[first + 1 + index - int(starts[first])])

    def _labelled(self, pairs: Floats) -> pd.DataFrame:
        require_printable_square(self.dataset.n)
        return pd.DataFrame(self.objects.square(pairs), self.dataset.cases, self.dataset.cases, copy=False)

    @cached_property
    def misfit(self) -> pd.DataFrame:
        """Each object's share of the squared errors; none where the map is exact."""
        sums = self.objects.square(np.square(self.mapped - self.targets)).sum(axis=0)
        shares = 100 * sums / sums.sum() if self.stress >= PERFECT_STRESS else np.nan
        return pd.DataFrame({"percent": shares}, self.dataset.cases)

    @cached_property
    def distances(self) -> pd.DataFrame:
        return self._labelled(self.objects.given)

    @cached_property
    def reproduced(self) -> pd.DataFrame:
        return self._labelled(self.mapped)

    @cached_property
    def disparities(self) -> pd.DataFrame:
        return self._labelled(self.targets)

    @property
    def named_categories(self) -> list[str]:
        return [*self.dataset.factors, *self.dataset.block("supplementary").categories]

    @cached_property
    def variable_correlations(self) -> pd.DataFrame:
        if self.dataset.kind != "data":
            raise NotComputableError(_("A ready matrix has no variables to correlate with the dimensions."))
        lengths = np.linalg.norm(self.points, axis=0) * np.sqrt(self.dataset.n - 1)
        data, outside, names = self.dataset, self.dataset.block("supplementary"), self.named_categories
        # A category counts as a variable that is 1 for its cases and 0 for the others.
        shown = [pd.get_dummies(data.categories[name], prefix=name, prefix_sep=" = ", dtype=float) for name in names]
        table = pd.concat([data.values, outside.numbers, *shown], axis=1)
        table = table.loc[:, table.max() > table.min()]
        values = standardized(table.to_numpy()).T @ self.points / np.where(lengths > 0, lengths, np.inf)
        return by_axis(values, table.columns)

    @cached_property
    def is_shapeless(self) -> bool:
        """Whether the variables are no more correlated than random ones, by parallel analysis."""
        data = self.dataset
        if data.kind != "data" or self.options.scale != "standardized" or not 2 <= data.p <= _CHANCE_VARIABLES:
            return False
        first = decompose(data.matrix, self.objects.scaling, data.n - 1).eigenvalues[0]
        return bool(first <= random_eigenvalues(data.n, np.ones(data.p), self.options.seed)[0])


def _mapped(objects: Objects, start: Classical, flips: list[float]) -> Configuration:
    options, points, converged = objects.options, start.points[:, : len(flips)], True
    if options.method == "nonmetric":
        from statreport.analyses.mds import nonmetric

        found = nonmetric.fit(objects.ranking, points, options.starts, options.seed)
        left, singular, _right = np.linalg.svd(found.points - found.points.mean(axis=0), full_matrices=False)
        # Stress ignores size and direction, so the map gets principal axes and the given distances' mean square.
        size = np.linalg.norm(objects.given) / np.sqrt(len(points))
        points, converged = left * singular * (size / np.linalg.norm(singular)), found.converged
    points = oriented(points, flips)
    return Configuration(objects.dataset, options, start.eigenvalues, len(flips), objects, start, points, converged)


def fit(data: Dataset, options: MdsOptions) -> Configuration:
    data = recognized(data, options) if data.groups is None else data
    if not 3 <= data.n <= MOST_OBJECTS[options.method]:
        message = _(
            "Scaling by {--method} {method} maps from 3 to {limit} objects, and this table has {count}.",
            method=options.method,
            limit=MOST_OBJECTS[options.method],
            count=data.n,
        )
        cure = _("Map a sample of them, or use principal components (pca).")
        raise NotComputableError(message if data.n < 3 else joined([message, cure]))
    objects = Objects(data, options)
    if options.method == "nonmetric" and objects.ranking.levels < 2:
        message = _("All the distances are equal, so they have no order to keep. Use {--method classical}.")
        raise NotComputableError(message, "method")
    start = objects.classical(max(options.dimensions + 1, COMPARED_DIMENSIONS))
    return _mapped(objects, start, options.flips(options.kept(start.rank)))
