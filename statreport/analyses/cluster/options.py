from typing import Annotated, Any, Literal

from pydantic import Field

from statreport.clustering.options import PartitionOptions
from statreport.core.errors import StatreportError
from statreport.core.language import Choices, Message, Setting, _, capitalized
from statreport.core.options import Help
from statreport.numerics.metrics import EUCLIDEAN_LINKAGES, Linkage

LINKAGES_IN_SENTENCE: dict[str, Message] = {
    "ward": _("Ward's method"),
    "single": _("single linkage"),
    "complete": _("complete linkage"),
    "average": _("average linkage"),
    "weighted": _("weighted average linkage"),
    "centroid": _("centroid linkage"),
    "median": _("median linkage"),
    "ward-d": _("Ward's method on unsquared distances"),
}
LINKAGE_NAMES = {linkage: capitalized(name) for linkage, name in LINKAGES_IN_SENTENCE.items()}
ANY_DISTANCE_LINKAGES = Choices("linkage", ("average", "complete", "single", "weighted", "ward-d"))


class ClusterOptions(PartitionOptions):
    linkage: Annotated[
        Linkage,
        Help(_("Amalgamation rule"), _("How the distance between two clusters is measured."), choices=LINKAGE_NAMES),
    ] = "ward"
    of: Annotated[
        Literal["cases", "variables", "both"],
        Help(
            _("Objects to join"),
            _("Join the cases, the variables, or both in two trees."),
            choices={"cases": _("Cases"), "variables": _("Variables"), "both": _("Cases and variables")},
        ),
    ] = "cases"
    height: Annotated[
        float | None,
        Field(ge=0),
        Help(_("Height of the cut"), _("Cut the tree at this linkage distance, in place of {--clusters}."), "H"),
    ] = None
    orientation: Annotated[
        Literal["horizontal", "vertical"],
        Help(
            _("Tree diagram"),
            _("Draw the tree with the names on the left, or below."),
            choices={"horizontal": _("Horizontal"), "vertical": _("Vertical")},
        ),
    ] = "horizontal"
    all_leaves: Annotated[
        bool, Help(_("Name all leaves"), _("Draw the whole tree with every name, also past 150 objects."))
    ] = False
    centres: Annotated[
        int | None,
        Field(ge=0, le=2000),
        Help(
            _("Centres"),
            _("Join this many k-means centres in place of the cases. With 0 the cases are joined, however many."),
            "M",
        ),
    ] = None

    def changed(self) -> dict[str, Any]:
        """On a matrix that isn't Euclidean, Ward's method gives way as a default but is refused when asked for."""
        asked = self.input == "distances" and "linkage" in self.model_fields_set
        return super().changed() | ({"linkage": self.linkage} if asked else {})

    def check(self) -> None:
        super().check()
        if self.linkage in EUCLIDEAN_LINKAGES and self.distance != "euclidean":
            message = _(
                "The linkage '{linkage}' needs Euclidean distances. With {--distance} {distance}, "
                "choose for {--linkage} one of: {choices}.",
                linkage=Choices("linkage", (self.linkage,)),
                choices=ANY_DISTANCE_LINKAGES,
                distance=self.distance,
            )
            raise StatreportError(message, "linkage")
        if self.clusters is not None and self.height is not None:
            raise StatreportError(_("Cut the tree either by {--clusters} or by {--height}, not by both."), "height")
        if self.input != "data":
            self._check_matrix()
        elif self.of == "variables" and self.cluster_on == "components":
            message = _("Variables can't be clustered on components. Choose {--cluster-on standardized} or raw.")
            raise StatreportError(message, "cluster_on")
        elif self.of == "variables" and self.distance == "gower":
            raise StatreportError(_("Gower's distance compares cases. Choose another {--distance}."), "distance")
        if self.centres and (
            self.input != "data" or self.of == "variables" or self.distance in ("disagreement", "gower")
        ):
            message = _("The option {--centres} needs cases, and a distance under which their means make sense.")
            raise StatreportError(message, "centres")
        if self.centres and self.centres < max(self.clusters or 0, 3):
            raise StatreportError(_("Give {--centres} at least 3, and at least as many as {--clusters}."), "centres")

    def _check_matrix(self) -> None:
        measured = self.distance != "euclidean" and (self.input, self.distance) != ("correlations", "correlation")
        if measured or self.cluster_on in ("components", "range"):
            name = "distance" if measured else "cluster_on"
            message = _(
                "With {--input} {kind} the matrix gives the distances. Leave out {option}.",
                kind=self.input,
                option=Setting(name),
            )
            raise StatreportError(message, name)
