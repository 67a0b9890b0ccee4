"""The values on which cases are clustered: standardized, raw, or principal components."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from statreport.clustering.options import PartitionOptions
from statreport.core.dataset import FactorSpace
from statreport.core.language import Message, _, ngettext
from statreport.core.result import Result
from statreport.numerics.decomposition import factor_space, require_components
from statreport.numerics.kmeans import Rows
from statreport.numerics.moments import Moments, Scaling, moments_of

DOMINANT_SHARE = 0.5


@dataclass(frozen=True, eq=False, repr=False)
class ClusteringSpace(Result):
    options: PartitionOptions

    @cached_property
    def moments(self) -> Moments:
        return moments_of(self.dataset)

    @cached_property
    def components(self) -> FactorSpace:
        return factor_space(self.dataset, self.options.components)

    @cached_property
    def points(self) -> Rows:
        if self.options.cluster_on == "components":
            require_components(self.options.components, self.components.retained)
            return Rows.unscaled(self.components.coordinates[:, : self.components.retained])
        if self.options.cluster_on == "raw":
            return Rows.unscaled(self.dataset.matrix)
        return Rows(self.dataset.matrix, Scaling.standardizing(self.moments))

    @property
    def basis(self) -> Message:
        """As it stands inside a sentence."""
        if self.options.cluster_on == "components":
            return ngettext("{n} principal component", "{n} principal components", self.components.retained)
        return _("raw values") if self.options.cluster_on == "raw" else _("standardized values")

    def _dominance_notes(self) -> Iterator[Message]:
        shares = self.moments.variances / self.moments.variances.sum()
        if self.options.cluster_on == "raw" and shares.max() > max(DOMINANT_SHARE, 1.5 / len(shares)):
            yield _(
                "The variable {name} dominates the distances, because its raw values hold {share:.0f}% of the total "
                "variance. With {--cluster-on standardized} every variable has an equal say.",
                name=self.dataset.variables[int(shares.argmax())],
                share=100 * shares.max(),
            )

    def _component_notes(self) -> Iterator[Message]:
        if self.options.components and self.options.cluster_on != "components":
            yield _("The option {--components} changes the clusters only with {--cluster-on components}.")
