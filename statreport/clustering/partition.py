"""The members and the quality of a set of clusters, however it was found."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from statreport.clustering.grades import AGREEMENT, STABILITY, graded
from statreport.clustering.portrait import Portrait
from statreport.core.arrays import Floats, Integers
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _
from statreport.core.result import Result
from statreport.models.categories import crossed
from statreport.numerics import partitions
from statreport.numerics.sampling import sampled_rows
from statreport.numerics.shapeless import shapeless_silhouette

LISTED_UP_TO = 150
SHAPELESS_POINTS = 200
BOOTSTRAP_SIZE = 300
DISSOLVED = 0.5


@dataclass(frozen=True, eq=False, repr=False)
class Partition(Portrait):
    others: Sequence[Result] = field(default=(), kw_only=True)  # in the same report
    rival: "Partition | None" = field(default=None, kw_only=True)  # the last of them that divided these objects before

    @property
    def from_centre(self) -> Floats | None:
        """Each object's distance from its cluster's centre, for a method that has centres."""
        return None

    @cached_property
    def typical(self) -> list[Integers]:
        """Each cluster's three most typical members."""
        apart = self.from_centre
        rows, remoteness = (self.judged, self.silhouettes.within) if apart is None else (np.arange(len(apart)), apart)
        labels, found = self.labels[rows], []
        for cluster in range(self.count):
            members = np.flatnonzero(labels == cluster)
            best = rows[members[np.argsort(remoteness[members], kind="stable")[:3]]]
            found.append(best if len(best) else np.flatnonzero(self.labels == cluster)[:3])
        return found

    @cached_property
    def sizes(self) -> pd.DataFrame:
        widths = pd.Series(self.silhouettes.widths).groupby(self.labels[self.judged] + 1).mean()
        columns = {
            "size": self.cluster_sizes,
            "percent": 100 * self.cluster_sizes / len(self.labels),
            "silhouette": widths.reindex(self.numbers).to_numpy(),
            "typical": [", ".join(self.objects.named(rows)) for rows in self.typical],
        }
        return pd.DataFrame(columns, self.numbers)

    @cached_property
    def members(self) -> pd.DataFrame | None:
        """The clusters with their members' names, where those are few enough to read."""
        if len(self.objects) > LISTED_UP_TO:
            return None
        names = [", ".join(self.objects.named(np.flatnonzero(self.labels == cluster))) for cluster in range(self.count)]
        return self.sizes[["size", "silhouette"]].assign(members=names)

    @cached_property
    def membership(self) -> pd.DataFrame:
        columns = {"cluster": self.labels + 1, **({} if self.from_centre is None else {"distance": self.from_centre})}
        if not self.sampled and self.count > 1:
            columns |= {"silhouette": self.silhouettes.widths, "neighbour": self.silhouettes.neighbours + 1}
        frame = pd.DataFrame(columns, self.objects.names, copy=False)
        if self.rest is not None:
            frame["without_remote"] = pd.Series(self.rest.labels + 1, self.rest.objects.names, dtype="Int64")
        return frame

    @property
    def rest_members(self) -> pd.DataFrame | None:
        """Where the remote objects distort the clusters, those of the others."""
        if not self.is_distorted:
            return None
        return self.core.sizes if self.core.members is None else self.core.members

    @property
    def rest_means(self) -> pd.DataFrame | None:
        return self.core.means if self.is_distorted and self.has_means else None

    # Beside other results.

    def among(self, earlier: Sequence[Result], later: Sequence[Result]) -> Self:
        placed = copy(self)  # keeps what is already computed
        rivals = (other for other in reversed(earlier) if isinstance(other, Partition) and self._is_comparable(other))
        vars(placed).update(others=(*earlier, *later), rival=next(rivals, None))
        return placed

    @property
    def is_only_division(self) -> bool:
        return not any(isinstance(other, Partition) for other in self.others)

    @property
    def known_outliers(self) -> pd.Index | None:
        """Those that the report has found in the same data; None if it hasn't looked for any."""
        alike = (other for other in self.others if other.outlier_names is not None)
        return next((other.outlier_names for other in alike if other.dataset.is_like(self.dataset)), None)

    def _is_comparable(self, other: "Partition") -> bool:
        """Whether both divide the same objects, which bare row numbers alone don't show."""
        mine, theirs = self.dataset, other.dataset
        one_file = mine.origin.checksum is not None and mine.origin == theirs.origin
        one_table = one_file or self.objects.names.dtype.kind != "i" or mine.is_like(theirs)
        if not one_table or self.objects.kind != other.objects.kind or min(self.count, other.count) < 2:
            return False
        return 2 * len(self.objects.names.intersection(other.objects.names)) > len(self.objects)

    @property
    def paired_labels(self) -> tuple[Integers, Integers]:
        """The rival's clusters and these, for the objects that both have."""
        assert self.rival is not None
        places = self.rival.objects.names.get_indexer(self.objects.names)
        return self.rival.labels[places[places >= 0]], self.labels[places >= 0]

    @property
    def agreement(self) -> pd.DataFrame | None:
        return None if self.rival is None else crossed(*self.paired_labels, self.rival.numbers, self.keys)

    @property
    def verdicts(self) -> dict[str, str]:
        verdicts = super().verdicts
        if self.supplement is not None:
            verdicts["supplementary"] = "differ" if self.supplement.differing else "none"
        if self.rival is not None:
            verdicts["agreement"] = graded(partitions.adjusted_rand(*self.paired_labels), AGREEMENT)
        return verdicts

    # How good they are.

    def _shapeless(self) -> float:
        rows = sampled_rows(len(self.judged), SHAPELESS_POINTS, self.options.seed)
        squares = self.judged_squares[np.ix_(rows, rows)]
        unlike = self.objects.kind == "variables" or self.objects.metric.name in ("gower", "braycurtis")
        if unlike or not 1 < self.count < len(rows) or not squares.any():
            return np.nan
        counts = self.candidates if self.count_is_chosen else [self.count]
        clouds = 8 if len(rows) <= 60 else 3  # larger clouds vary less
        return shapeless_silhouette(squares, counts, clouds, self.options.seed, self.objects.squared)

    def _quality(self) -> dict[str, float]:
        quality = {
            "silhouette": self.silhouettes.mean,
            "shapeless_silhouette": self._shapeless(),
            "calinski_harabasz": partitions.calinski_harabasz(self.judged_squares, self.labels[self.judged]),
        }
        return quality | ({} if self.adjusted_rand is None else {"adjusted_rand": self.adjusted_rand})

    @cached_property
    def fit(self) -> pd.DataFrame:
        raise NotImplementedError

    @cached_property
    def counts(self) -> pd.DataFrame:
        return self._criteria

    @cached_property
    def against_chance(self) -> pd.DataFrame | None:
        """Without the remote objects: the variance that clusters explain in the data and in shapeless data."""
        labels, chance = self.core.tested, self.core.chance
        if self.objects.kind == "variables" or not chance.can_judge(labels):
            return None
        normal, uniform = chance.normal.compared(labels), chance.uniform.compared(labels)
        rows = {"data": (100 * (1 - normal.own), np.nan, np.nan)}
        for name, compared in ("normal", normal), ("uniform", uniform):
            rows[name] = 100 * (1 - compared.simulated.mean()), 100 * compared.simulated.std(ddof=1), compared.lead
        return pd.DataFrame(rows, ["explained", "sd", "lead"]).T

    @property
    def bootstrap_samples(self) -> int:
        return 100 if len(self.objects) <= 100 else 50

    @cached_property
    def stability(self) -> pd.DataFrame | None:
        if self.count < 2 or self.objects.kind == "variables":
            return None
        size = min(len(self.judged), BOOTSTRAP_SIZE)
        if 2 * self.count > size:
            raise NotComputableError(_("There are too few objects to test so many clusters by resampling."))
        overlaps = partitions.bootstrap_overlaps(
            self.labels[self.judged], self.reclustered, self.bootstrap_samples, size, self.options.seed
        )
        found = pd.DataFrame(overlaps).rename(columns=lambda cluster: cluster + 1)
        columns = {"jaccard": found.mean(), "dissolved": 100 * (found <= DISSOLVED).sum() / found.count()}
        # An object alone is found again whenever it is drawn, which shows nothing.
        return pd.DataFrame(columns).reindex(self.numbers[self.cluster_sizes > 1]).reindex(self.numbers)

    @property
    def stabilities(self) -> list[str]:
        """A word for each cluster. It is no part of `verdicts`, since it takes a hundred clusterings."""
        return [] if self.stability is None else [graded(overlap, STABILITY) for overlap in self.stability["jaccard"]]

    def _notes(self) -> Iterator[Message]:
        if self.of_cases:
            yield from self._dominance_notes()
        if self.options.components and self.options.scale != "components":
            yield _("The option {--components} changes the clusters only with {--cluster-on components}.")
        if self.sampled:
            yield _(
                "Silhouettes and the other measures of the clusters' quality come from a random sample of {shown} of "
                "the {count} objects.",
                shown=len(self.judged),
                count=len(self.objects),
            )
