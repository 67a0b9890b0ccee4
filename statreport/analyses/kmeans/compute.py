"""The numbers of k-means clustering."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain

import numpy as np
import pandas as pd

from statreport.analyses.kmeans.options import KMeansOptions
from statreport.clustering.objects import Objects
from statreport.clustering.partition import Partition
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.handoff import shared_in_rounds
from statreport.core.language import Message, Text, _, joined, ngettext
from statreport.core.progress import track
from statreport.core.table import component_keys, one_row
from statreport.numerics import kmeans
from statreport.numerics.distances import distance_matrix
from statreport.numerics.partitions import numbered_by_size
from statreport.numerics.sampling import sampled_rows
from statreport.numerics.significance import f_p

MOST_STARTS, FEWEST_STARTS = 500, 10
STARTED_UP_TO = 5000  # cases; of more, the starts run on a sample and the best is carried on to all
_WORK = 250_000  # starts times cases times clusters
_RESAMPLED_STARTS = 10
_PASSED_CELLS, _FEWEST_PASSES = 1e9, 10  # the budget for Lloyd's passes over a long table


@dataclass(frozen=True, eq=False, repr=False)
class KMeans(Partition):
    analysis = "kmeans"
    opening, subject = "centres", _("The k-means method")
    options: KMeansOptions

    @cached_property
    def objects(self) -> Objects:
        return Objects("cases", self.dataset.cases, self.options.metric, self.points)

    @property
    def method(self) -> Text:
        return joined([_("k-means clustering"), self.basis], ", ")

    @cached_property
    def _started(self) -> Integers:
        """The cases that the starts run on."""
        rows = sampled_rows(self.dataset.n, STARTED_UP_TO, self.options.seed)
        wanted = max(self.options.clusters or 0, 10)
        if len(rows) < self.dataset.n and len(kmeans.distinct_rows(self.points.take(rows))) < wanted:
            # The sample may have missed the few cases that differ.
            rare = self.points.each(lambda part, block: part.start + kmeans.distinct_rows(block)[:wanted])
            rows = np.union1d(rows, np.concatenate(list(rare)))
        return rows

    @cached_property
    def distinct(self) -> int:
        return len(kmeans.distinct_rows(self.points.take(self._started)))

    def starts(self, cases: int, count: int) -> int:
        return self.options.starts or int(np.clip(_WORK // (cases * count), FEWEST_STARTS, MOST_STARTS))

    @property
    def starts_used(self) -> int:
        return self.starts(len(self._started), self.count)

    def _best(self, points: Floats, count: int, starts: int | None = None) -> Integers:
        found = kmeans.best_partition(points, count, starts or self.starts(len(points), count), self.options.seed)
        return kmeans.polished(points, found, count)

    @cached_property
    def _judged_points(self) -> Floats:
        return kmeans.compact(self.points.take(self.judged))

    @cached_property
    def _trials(self) -> dict[int, Integers]:
        best = partial(self._best, self._judged_points)
        found = shared_in_rounds(best, self.candidates, _("Trying each number of clusters"))
        return dict(zip(self.candidates, found, strict=True))

    def judged_labels(self, count: int) -> Integers:
        return self._trials[count]

    def reclustered(self, rows: Integers) -> Integers:
        points = kmeans.compact(self._judged_points[rows])
        return kmeans.best_partition(points, min(self.count, len(rows)), _RESAMPLED_STARTS, self.options.seed)

    @cached_property
    def _solution(self) -> tuple[Integers, int]:
        """The clusters, and the number of cases that the last pass still moved."""
        count = self.options.clusters or self.default_count
        sample = self.points.take(self._started)
        labels = self._best(kmeans.compact(sample), count)
        if len(sample) == self.dataset.n:
            return labels, 0
        centres = kmeans.Rows.unscaled(sample).means(labels)
        passes = int(np.clip(_PASSED_CELLS / self.points.matrix.size, _FEWEST_PASSES, 3 * kmeans.MOST_ROUNDS))
        labels, centres = self.points.assigned(centres)
        for _pass in track(range(passes), _("Moving the centres"), passes):
            following, centres = self.points.assigned(centres)
            moved = int((following != labels).sum())
            if not moved or not np.bincount(following, minlength=count).all():
                break
            labels = following
        return labels, moved

    @cached_property
    def labels(self) -> Integers:
        return numbered_by_size(self._solution[0])

    @cached_property
    def _centres(self) -> Floats:
        return self.points.means(self.labels)

    @cached_property
    def _squares(self) -> tuple[Floats, Floats]:
        return self.points.squares_from(self._centres, self.labels)

    @property
    def dimensions(self) -> pd.Index:
        """What the distances are measured on."""
        on_components = self.options.scale == "components"
        return pd.Index(component_keys(self.components.retained)) if on_components else self.dataset.variables

    @cached_property
    def centres(self) -> pd.DataFrame:
        return pd.DataFrame(self._centres.T[: len(self.dimensions)], self.dimensions, self.keys)

    @cached_property
    def medoids(self) -> pd.DataFrame | None:
        return None

    @cached_property
    def centre_distances(self) -> pd.DataFrame:
        return pd.DataFrame(distance_matrix(self._centres, self.options.metric), self.keys, self.keys)

    @cached_property
    def from_centre(self) -> Floats:
        return np.sqrt(self._squares[0])

    @cached_property
    def _between(self) -> Floats:
        shifted = self._centres - self._centres[0]
        return np.asarray(self.cluster_sizes @ (shifted - self.cluster_sizes @ shifted / self.dataset.n) ** 2)

    @cached_property
    def anova(self) -> pd.DataFrame | None:
        between, within = self._between, self._squares[1]
        within = np.where(within > 1e-24 * between, within, 0.0)  # a variable that is constant in every cluster
        above, below = self.count - 1, self.dataset.n - self.count
        with np.errstate(divide="ignore", invalid="ignore"):
            f = (between / above) / (within / below)
        columns = {"between_ss": between, "between_df": above, "within_ss": within, "within_df": below, "f": f}
        return pd.DataFrame(columns | {"p": f_p(f, above, below)}, self.dimensions)

    @cached_property
    def fit(self) -> pd.DataFrame:
        between, within = float(self._between.sum()), float(self._squares[1].sum())
        sums = {"within_ss": within, "between_ss": between, "explained": 100 * between / (between + within)}
        return one_row(clusters=self.count, **sums, **self._quality())

    @cached_property
    def counts(self) -> pd.DataFrame:
        rows = kmeans.Rows.unscaled(self._judged_points)
        cuts = {1: np.zeros(len(self.judged), dtype=np.intp), **self._trials}
        within = pd.Series({count: rows.squares_from(rows.means(cut), cut)[1].sum() for count, cut in cuts.items()})
        sums = pd.DataFrame({"within_ss": within, "explained": 100 * (1 - within / within[1])})
        return sums.join(self._criteria)

    def _notes(self) -> Iterator[Message]:
        return chain(self._search_notes(), super()._notes())

    def _search_notes(self) -> Iterator[Message]:
        if len(self._started) < self.dataset.n:
            yield _(
                "The starts of k-means were tried on a sample of {shown} cases, and the best was carried on to all.",
                shown=len(self._started),
            )
        if unsettled := self._solution[1]:
            yield ngettext(
                "The k-means method was stopped before it had quite settled: its last pass moved {n} case.",
                "The k-means method was stopped before it had quite settled: its last pass moved {n} cases.",
                unsettled,
            )


def fit(data: Dataset, options: KMeansOptions) -> KMeans:
    if options.medoids:
        from statreport.analyses.kmeans.medoids import KMedoids

        return KMedoids(data, options).checked()
    return KMeans(data, options).checked()
