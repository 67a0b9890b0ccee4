"""The values on which cases are clustered: standardized, raw, from 0 to 1, or principal components."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from statreport.clustering.distance_options import metric_name
from statreport.clustering.options import PartitionOptions
from statreport.core.dataset import Dataset, FactorSpace
from statreport.core.language import Message, _, ngettext
from statreport.core.result import Result
from statreport.numerics.decomposition import factor_space, require_components
from statreport.numerics.kmeans import Rows
from statreport.numerics.moments import Moments, Scaling, moments_of

DOMINANT_SHARE = 0.5


def unit_ranges(data: Dataset) -> Rows:
    """Each variable from 0 to 1, and then the codes of the analysed categories, as Gower's distance takes them."""
    codes = [data.categories[name].cat.codes for name in data.factors]
    matrix = np.column_stack([data.matrix, *codes]) if codes else data.matrix
    lowest, factor = matrix.min(axis=0), np.ones(matrix.shape[1])
    factor[: data.p] /= data.matrix.max(axis=0) - lowest[: data.p]
    return Rows(matrix, Scaling(lowest, np.zeros_like(lowest), factor))


@dataclass(frozen=True, eq=False, repr=False)
class ClusteringSpace(Result):
    options: PartitionOptions

    @cached_property
    def moments(self) -> Moments:
        return moments_of(self.dataset)

    @cached_property
    def components(self) -> FactorSpace:
        return factor_space(self.dataset, self.options.components)

    @property
    def standardized_rows(self) -> Rows:
        return Rows(self.dataset.matrix, Scaling.standardizing(self.moments))

    @cached_property
    def points(self) -> Rows:
        if self.options.scale == "components":
            require_components(self.options.components, self.components.retained)
            return Rows.unscaled(self.components.coordinates[:, : self.components.retained])
        if self.options.scale == "raw":
            return Rows.unscaled(self.dataset.matrix)
        if self.options.scale == "range":
            return unit_ranges(self.dataset)
        return self.standardized_rows

    @property
    def basis(self) -> Message:
        """As it stands inside a sentence."""
        if self.options.scale == "components" and self.dataset.factors:
            return ngettext("{n} dimension of the map", "{n} dimensions of the map", self.components.retained)
        if self.options.scale == "components":
            return ngettext("{n} principal component", "{n} principal components", self.components.retained)
        if self.options.scale == "range":
            return _("values scaled from 0 to 1")
        return _("raw values") if self.options.scale == "raw" else _("standardized values")

    @property
    def metric_and_basis(self) -> list[Message]:
        return [metric_name(self.options.metric), *([] if self.options.distance == "gower" else [self.basis])]

    def _dominance_notes(self) -> Iterator[Message]:
        if self.options.scale != "raw" or self.options.distance in ("disagreement", "braycurtis"):
            return
        shares = self.moments.variances / self.moments.variances.sum()
        if shares.max() > max(DOMINANT_SHARE, 1.5 / len(shares)):
            yield _(
                "The variable {name} dominates the distances, because its raw values hold {share:.0f}% of the total "
                "variance. With {--cluster-on standardized} every variable has an equal say.",
                name=self.dataset.variables[int(shares.argmax())],
                share=100 * shares.max(),
            )
