"""A set of clusters and the measures of its quality, however it was found."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from statreport.clustering import counting
from statreport.clustering.objects import Objects
from statreport.clustering.space import ClusteringSpace
from statreport.core.arrays import Floats, Integers
from statreport.core.errors import StatreportError
from statreport.core.language import Message, Text, _
from statreport.core.table import component_keys
from statreport.numerics import partitions
from statreport.numerics.sampling import sampled_rows

MOST_CLUSTERS = 1000
JUDGED_UP_TO = 2000  # objects; of more, a sample is judged


@dataclass(frozen=True, eq=False, repr=False)
class Division(ClusteringSpace):
    opening: ClassVar[str]  # the name of the method's first section
    subject: ClassVar[Message]  # the method, as the subject of a sentence

    # What each method supplies.

    @cached_property
    def objects(self) -> Objects:
        raise NotImplementedError

    @cached_property
    def labels(self) -> Integers:
        """Each object's cluster, from 0, the largest first."""
        raise NotImplementedError

    @cached_property
    def distinct(self) -> int:
        """The most clusters that the objects allow."""
        raise NotImplementedError

    @property
    def method(self) -> Text:
        raise NotImplementedError

    def judged_labels(self, count: int) -> Integers:
        """The clusters of the `judged` objects if there were so many."""
        raise NotImplementedError

    def reclustered(self, rows: Integers) -> Integers:
        """The same method and count on some of the `judged` objects alone."""
        raise NotImplementedError

    # The clusters.

    @property
    def of_cases(self) -> bool:
        return self.objects.kind == "cases"

    @property
    def has_means(self) -> bool:
        """Gower's distance can cluster cases that have nothing but categories."""
        return self.of_cases and self.dataset.p > 0

    def checked(self) -> Self:
        """Finds the clusters now, so that a refusal doesn't wait until a table is printed."""
        _clusters = self.labels
        return self

    @cached_property
    def cluster_sizes(self) -> Integers:
        return np.bincount(self.labels)

    @property
    def count(self) -> int:
        return len(self.cluster_sizes)

    @property
    def count_is_chosen(self) -> bool:
        """Whether the silhouette chose the number of clusters, and not the user."""
        return self.options.clusters is None

    @property
    def numbers(self) -> pd.RangeIndex:
        return pd.RangeIndex(1, self.count + 1)

    @property
    def keys(self) -> list[str]:
        return component_keys(self.count, "C")

    def require_count(self, count: int, option: str) -> None:
        if count > MOST_CLUSTERS:
            message = _(
                "That gives {count} clusters, and at most {limit} can be described.", count=count, limit=MOST_CLUSTERS
            )
            raise StatreportError(message, option)
        if len(self.options.cluster_names) > count:
            message = _(
                "There are more names ({names}) than clusters ({count}). Give fewer names, or raise {--clusters}.",
                names=len(self.options.cluster_names),
                count=count,
            )
            raise StatreportError(message, "cluster_names")

    # How good they are.

    @cached_property
    def judged(self) -> Integers:
        return sampled_rows(len(self.objects), JUDGED_UP_TO, self.options.seed)

    @property
    def sampled(self) -> bool:
        return len(self.objects) > JUDGED_UP_TO

    @cached_property
    def judged_distances(self) -> Floats:
        return self.objects.distances(self.judged)

    @cached_property
    def judged_squares(self) -> Floats:
        return self.judged_distances if self.objects.squared else self.judged_distances**2

    @cached_property
    def silhouettes(self) -> partitions.Silhouettes:
        return partitions.silhouettes(self.judged_distances, self.labels[self.judged])

    @property
    def candidates(self) -> range:
        return range(2, min(counting.MOST_DEFAULT, len(self.objects) - 1, self.distinct) + 1)

    @cached_property
    def _criteria(self) -> pd.DataFrame:
        cuts = [self.judged_labels(count) for count in self.candidates]
        columns = {
            "silhouette": [partitions.silhouettes(self.judged_distances, cut).mean for cut in cuts],
            "calinski_harabasz": [partitions.calinski_harabasz(self.judged_squares, cut) for cut in cuts],
        }
        return pd.DataFrame(columns, self.candidates)

    @cached_property
    def _grouped(self) -> tuple[Integers, Integers] | None:
        """The clusters and the groups of the cases that have a group."""
        if self.dataset.groups is None or not self.of_cases or self.dataset.groups.name in self.dataset.factors:
            return None
        codes = np.asarray(self.dataset.groups.cat.codes, dtype=np.intp)
        return (self.labels[codes >= 0], codes[codes >= 0]) if (codes >= 0).any() else None

    @cached_property
    def adjusted_rand(self) -> float | None:
        """With the groups."""
        return partitions.adjusted_rand(*self._grouped) if self._grouped else None
