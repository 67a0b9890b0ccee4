"""The numbers of a tree and of its cut."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.cluster.joining import Joining, given_objects, is_euclidean, join, variable_objects
from statreport.analyses.cluster.options import (
    ANY_DISTANCE_LINKAGES,
    LINKAGE_NAMES,
    LINKAGES_IN_SENTENCE,
    ClusterOptions,
)
from statreport.analyses.cluster.variables import MOST_VARIABLES, Kinship
from statreport.clustering.distance_options import metric_name
from statreport.clustering.grades import FIDELITY, graded
from statreport.clustering.objects import Objects
from statreport.clustering.partition import Partition
from statreport.clustering.structure import Structure
from statreport.core.arrays import Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import Choices, Message, Text, _, capitalized, joined
from statreport.core.table import one_row, require_printable_square
from statreport.numerics import partitions
from statreport.numerics.linkage import join_matrix
from statreport.numerics.metrics import EUCLIDEAN_LINKAGES, Linkage
from statreport.numerics.moments import Moments, moments_of
from statreport.numerics.sampling import sampled_rows
from statreport.numerics.tree import Tree

COMPARED_UP_TO = 1000
MOST_NAMED_LEAVES = 2000
_NAMED_IN_BRANCH = 2


@dataclass(frozen=True, eq=False, repr=False)
class Clustering(Partition):
    analysis = "cluster"
    opening, subject = "tree", _("Hierarchical clustering")
    options: ClusterOptions
    ward_gave_way: bool = False

    @cached_property
    def objects(self) -> Objects:
        if self.dataset.kind != "data":
            return given_objects(self.dataset, self.options)
        if self.options.of == "variables":
            return variable_objects(self.dataset, self.options, self.points)
        return Objects("cases", self.dataset.cases, self.options.metric, self.points)

    @cached_property
    def joining(self) -> Joining:
        return join(self.objects, self.options)

    @property
    def tree(self) -> Tree:
        return self.joining.tree

    @cached_property
    def distinct(self) -> int:
        return self.tree.count_at(0.0)

    @property
    def count_is_chosen(self) -> bool:
        return self.options.clusters is None and self.options.height is None

    @cached_property
    def labels(self) -> Integers:
        height = self.options.height
        count = self.options.clusters or (self.default_count if height is None else self.tree.count_at(height))
        return partitions.numbered_by_size(self.tree.cut(count)[self.joining.leaves])

    def judged_labels(self, count: int) -> Integers:
        return self.tree.cut(count)[self.joining.leaves[self.judged]]

    def reclustered(self, rows: Integers) -> Integers:
        return join_matrix(self._among(rows), self.options.linkage).cut(min(self.count, len(rows)))

    @property
    def _measure(self) -> list[Message]:
        if self.dataset.kind == "distances":
            return [_("distances from the given matrix")]
        if self.dataset.kind == "correlations":
            return [metric_name(self.objects.metric) if self.objects.squared else _("distances √(2 − 2r)")]
        return self.metric_and_basis

    @property
    def measure(self) -> Text:
        """The distance, and what it is measured on."""
        return joined([capitalized(self._measure[0]), *self._measure[1:]], ", ")

    @property
    def method(self) -> Text:
        return joined([LINKAGE_NAMES[self.options.linkage], *self._measure], ", ")

    @property
    def method_in_sentence(self) -> Text:
        return joined([LINKAGES_IN_SENTENCE[self.options.linkage], *self._measure], ", ")

    @property
    def cut_height(self) -> float | None:
        """Where to draw the cut; None where no level line would give these clusters."""
        last = self.tree.leaves - self.count
        below, above = self.tree.heights[:last].max(initial=0), self.tree.heights[last:].min(initial=np.inf)
        if self.count == 1 or above <= below * (1 + 1e-12):
            return None
        height = self.options.height
        return height if height is not None and height < above else float(below + above) / 2

    @cached_property
    def distances(self) -> pd.DataFrame:
        require_printable_square(len(self.objects))
        return pd.DataFrame(self.judged_distances, self.objects.names, self.objects.names)

    @cached_property
    def leaf_objects(self) -> Integers:
        """The first object on each leaf."""
        return partitions.first_members(self.joining.leaves)

    @cached_property
    def schedule(self) -> pd.DataFrame:
        return _schedule(self.tree, self.objects.named(self.leaf_objects), self.joining.weights)

    @cached_property
    def fit(self) -> pd.DataFrame:
        return one_row(clusters=self.count, cophenetic=self.cophenetic, **self._quality())

    @cached_property
    def cophenetic(self) -> float:
        return self.tree.cophenetic(self.judged_distances, self.joining.leaves[self.judged])

    @property
    def verdicts(self) -> dict[str, str]:
        return super().verdicts | {"fidelity": graded(self.cophenetic, FIDELITY)}

    @property
    def by_correlation(self) -> bool:
        """Whether these are variables that are near when they are correlated, and not when their levels are alike."""
        if self.objects.kind != "variables" or self.dataset.p > MOST_VARIABLES:
            return False
        same_scale = self.dataset.kind == "correlations" or self.options.scale == "standardized"
        return self.options.distance == "correlation" or (same_scale and self.options.distance != "disagreement")

    def structure_of(self, labels: Integers) -> Structure:
        return self.kinship.structure(labels) if self.by_correlation else super().structure_of(labels)

    @cached_property
    def counts(self) -> pd.DataFrame:
        gaps = np.diff(self.tree.heights, prepend=0)[::-1]
        return self._criteria.assign(gap=gaps[: len(self.candidates)])

    @cached_property
    def compared(self) -> Integers:
        """Which of the `judged` objects the linkages are compared on."""
        return sampled_rows(len(self.judged), COMPARED_UP_TO, self.options.seed)

    @cached_property
    def rival_trees(self) -> dict[str, Tree]:
        euclidean = self.objects.metric.name == "euclidean" and is_euclidean(self.dataset, self.options.seed)
        ward: Linkage = "ward" if euclidean else "ward-d"
        rivals: tuple[Linkage, ...] = ("single", "complete", "average", ward, self.options.linkage)
        return {linkage: join_matrix(self._among(self.compared), linkage) for linkage in dict.fromkeys(rivals)}

    @cached_property
    def linkages(self) -> pd.DataFrame:
        distances = self._among(self.compared)
        cuts = {linkage: tree.cut(min(self.count, tree.leaves)) for linkage, tree in self.rival_trees.items()}
        rows = [
            {
                "cophenetic": self.rival_trees[linkage].cophenetic(distances, np.arange(len(cut))),
                "silhouette": partitions.silhouettes(distances, cut).mean,
                "largest": int(np.bincount(cut).max()),
                **{other: partitions.adjusted_rand(cut, cuts[other]) for other in cuts},
            }
            for linkage, cut in cuts.items()
        ]
        return pd.DataFrame(rows, list(cuts))

    @property
    def has_variable_tree(self) -> bool:
        """Whether a second tree was asked for."""
        return self.of_cases and self.options.of == "both"

    @property
    def compares_variables(self) -> bool:
        return self.has_variable_tree or self.objects.kind == "variables"

    @cached_property
    def kinship(self) -> Kinship:
        data, linkage = self.dataset, self.options.linkage
        if data.p < 3:
            raise NotComputableError(_("A tree of the variables needs at least three of them."))
        if data.p > MOST_VARIABLES:
            message = _("Variables are compared with each other only up to {limit} of them.", limit=MOST_VARIABLES)
            raise NotComputableError(message)
        linkage = "average" if linkage in (*EUCLIDEAN_LINKAGES, "ward-d") else linkage
        if data.kind == "correlations":
            return Kinship(data.variables, data.matrix, None, linkage)
        return Kinship(data.variables, self.moments.correlation, data.n, linkage)

    @cached_property
    def moments(self) -> Moments:
        return moments_of(self.dataset, cross=self.options.of != "cases" and self.dataset.p <= MOST_VARIABLES)

    @cached_property
    def variable_schedule(self) -> pd.DataFrame | None:
        if not self.has_variable_tree:
            return None
        return _schedule(self.kinship.tree, list(self.kinship.names), np.ones(self.dataset.p, dtype=np.intp))

    @cached_property
    def alike_variables(self) -> pd.DataFrame | None:
        if not self.compares_variables:
            return None
        return self.kinship.groups.assign(others=[", ".join(names) for names in self.kinship.groups["others"]])

    def _notes(self) -> Iterator[Message]:
        if self.joining.of_centres:
            yield _(
                "The dendrogram is approximate: the {count} cases were first gathered round {centres} k-means "
                "centres, and the centres were joined, each weighted by its cases.",
                count=len(self.objects),
                centres=self.tree.leaves,
            )
        if self.ward_gave_way:
            yield _("The given distances are not Euclidean, so average linkage is used in place of Ward's method.")
        if self.tree.tied:
            yield _("Some distances are tied, so another order of the rows could give a different dendrogram.")
        yield from super()._notes()


def fit(data: Dataset, options: ClusterOptions) -> Clustering:
    if options.all_leaves and (data.p if options.of == "variables" else data.n) > MOST_NAMED_LEAVES:
        message = _("A tree can name at most {limit} leaves. Leave out {--all-leaves}.", limit=MOST_NAMED_LEAVES)
        raise StatreportError(message, "all_leaves")
    if options.linkage not in EUCLIDEAN_LINKAGES or is_euclidean(data, options.seed):
        return Clustering(data, options).checked()
    if "linkage" in options.model_fields_set:
        message = _(
            "The linkage '{linkage}' needs Euclidean distances, and those in this matrix are not. "
            "For {--linkage} choose one of: {choices}.",
            linkage=Choices("linkage", (options.linkage,)),
            choices=ANY_DISTANCE_LINKAGES,
        )
        raise StatreportError(message, "linkage")
    return Clustering(data, options.model_copy(update={"linkage": "average"}), ward_gave_way=True).checked()


def _schedule(tree: Tree, names: list[str], weights: Integers) -> pd.DataFrame:
    in_order = [names[leaf] for leaf in tree.order]
    leaves, sizes = tree.joined_sizes(), tree.joined_sizes(weights)
    columns: dict[str, object] = {"height": tree.heights}
    for side, (key, branches) in enumerate({"first": tree.kept, "second": tree.absorbed}.items()):
        shown = np.minimum(leaves[:, side], _NAMED_IN_BRANCH)
        runs = zip(tree.places[branches].tolist(), shown.tolist(), (sizes[:, side] - shown).tolist(), strict=True)
        columns[key] = [
            ", ".join(in_order[start : start + count]) + (f" (+{more})" if more else "") for start, count, more in runs
        ]
    return pd.DataFrame(columns | {"size": sizes.sum(axis=1)}, pd.RangeIndex(1, tree.leaves))
