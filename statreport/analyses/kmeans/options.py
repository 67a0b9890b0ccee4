from typing import Annotated

from pydantic import Field

from statreport.clustering.options import PartitionOptions
from statreport.core.language import _
from statreport.core.options import Help


class KMeansOptions(PartitionOptions):
    starts: Annotated[
        int | None,
        Field(ge=1, le=10_000),
        Help(_("Starts"), _("How many random starts to take the best of; by default up to 500."), "N"),
    ] = None
