"""k-medoids: each cluster's centre is one of its cases, so any distance will do."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.kmeans.compute import KMeans
from statreport.core.arrays import Floats, Integers
from statreport.core.language import Message, Text, _, joined
from statreport.core.table import one_row
from statreport.numerics.distances import distances_from, first_equal_rows
from statreport.numerics.medoids import best_medoids
from statreport.numerics.partitions import numbered_by_size
from statreport.numerics.sampling import sampled_rows

_TRIED_ON = 400  # cases; the other counts are only compared, so their medoids come from a smaller sample
_MOST_STARTS, _START_CELLS = 10, 100_000


@dataclass(frozen=True, eq=False, repr=False)
class KMedoids(KMeans):
    subject, method_title = _("The k-medoids method"), _("k-medoids clustering")

    @property
    def method(self) -> Text:
        return joined([_("k-medoids clustering"), *self.metric_and_basis], ", ")

    @property
    def method_in_sentence(self) -> Text:
        return joined(self.metric_and_basis, ", ")

    @cached_property
    def distinct(self) -> int:
        self.objects.require_defined()
        return len(np.unique(first_equal_rows(self.judged_distances == 0)))

    def starts(self, cases: int, count: int) -> int:
        return self.options.starts or int(np.clip(_START_CELLS // cases**2, 1, _MOST_STARTS))

    def _found(self, rows: Integers, count: int, starts: int = 0) -> Integers:
        """The medoids among some of the `judged` cases."""
        starts = starts or self.starts(len(rows), count)
        return rows[best_medoids(self._among(rows), min(count, len(rows)), starts, self.options.seed)]

    @cached_property
    def _tried(self) -> dict[int, Integers]:
        rows = sampled_rows(len(self.judged), _TRIED_ON, self.options.seed)
        return {count: self._found(rows, count) for count in range(1, self.candidates.stop)}

    def judged_labels(self, count: int) -> Integers:
        return np.asarray(self.judged_distances[self._tried[count]].argmin(axis=0))

    def reclustered(self, rows: Integers) -> Integers:
        return np.asarray(self.judged_distances[np.ix_(self._found(rows, self.count, 1), rows)].argmin(axis=0))

    @cached_property
    def _assignment(self) -> tuple[Integers, Integers, Floats]:
        """The medoids, and each case's nearest one with its distance."""
        count = self.options.clusters or self.default_count
        medoids = self.judged[self._found(np.arange(len(self.judged)), count)]
        centres = self.points.take(medoids)
        blocks = (distances_from(centres, self.points.take(part), self.objects.metric) for part in self.points.parts)
        nearest, distances = zip(*((apart.argmin(axis=0), apart.min(axis=0)) for apart in blocks), strict=True)
        return medoids, np.concatenate(nearest), np.concatenate(distances)

    @cached_property
    def labels(self) -> Integers:
        return numbered_by_size(self._assignment[1])

    @cached_property
    def medoid_rows(self) -> Integers:
        medoids = self._assignment[0]
        return medoids[np.argsort(self.labels[medoids])]

    @cached_property
    def _centres(self) -> Floats:
        return self.points.take(self.medoid_rows)

    @cached_property
    def medoids(self) -> pd.DataFrame:
        names, distances = self.objects.named(self.medoid_rows), np.bincount(self.labels, self.from_centre)
        columns = {"medoid": names, "size": self.cluster_sizes, "mean_distance": distances / self.cluster_sizes}
        return pd.DataFrame(columns, self.numbers)

    @cached_property
    def from_centre(self) -> Floats:
        return self._assignment[2]

    @cached_property
    def anova(self) -> None:
        return None

    @cached_property
    def fit(self) -> pd.DataFrame:
        return one_row(clusters=self.count, mean_distance=self.from_centre.mean(), **self._quality())

    @cached_property
    def counts(self) -> pd.DataFrame:
        distances = {count: self.judged_distances[found].min(axis=0).mean() for count, found in self._tried.items()}
        return pd.DataFrame({"mean_distance": distances}).join(self._criteria)

    def _search_notes(self) -> Iterator[Message]:
        if self.sampled:
            yield _("The medoids were chosen from a random sample of {count} cases.", count=len(self.judged))
        if len(self.judged) > _TRIED_ON:
            yield _("The numbers of clusters were compared with medoids from {count} random cases.", count=_TRIED_ON)
