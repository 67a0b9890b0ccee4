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
from statreport.core.errors import NotComputableError, StatreportError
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
        asked, count = self.options.clusters or 0, len(self.objects)
        if count < 3:
            message = _("Clustering needs at least three objects, and there are only {count}.", count=count)
            raise NotComputableError(message)
        _require_possible(asked, count)  # before any work
        _require_possible(asked, self.distinct)
        _require_possible(self.count, self.distinct, "height")
        if len(self.options.cluster_names) > self.count:
            message = _(
                "There are more names ({names}) than clusters ({count}). Give fewer names, or raise {--clusters}.",
                names=len(self.options.cluster_names),
                count=self.count,
            )
            raise StatreportError(message, "cluster_names")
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

    def _among(self, rows: Integers) -> Floats:
        """The distances between some of the `judged` objects."""
        return self.judged_distances if len(rows) == len(self.judged) else self.judged_distances[np.ix_(rows, rows)]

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
    def group_codes(self) -> Integers | None:
        """Each case's group or -1, if there are groups to compare the clusters with."""
        if self.dataset.groups is None or not self.of_cases or self.dataset.groups.name in self.dataset.factors:
            return None
        return np.asarray(self.dataset.groups.cat.codes, dtype=np.intp) if self.dataset.groups.count() else None

    @cached_property
    def adjusted_rand(self) -> float | None:
        """With the groups."""
        codes = self.group_codes
        return None if codes is None else partitions.adjusted_rand(self.labels[codes >= 0], codes[codes >= 0])


def _require_possible(count: int, distinct: int, option: str = "clusters") -> None:
    if distinct < 2:
        message = _("All distances are zero, so there is nothing to cluster. Choose another {--distance}.")
        raise NotComputableError(message, "distance")
    if count > distinct:
        message = _("There can't be more clusters ({clusters}) than distinct objects ({distinct}). Lower {--clusters}.")
        raise StatreportError(message.filled(clusters=count, distinct=distinct), option)
    if count > MOST_CLUSTERS:
        message = _("That gives {count} clusters, and at most {limit} can be described.")
        raise StatreportError(message.filled(count=count, limit=MOST_CLUSTERS), option)
