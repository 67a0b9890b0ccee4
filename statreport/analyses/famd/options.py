from typing import Annotated

from statreport.core.language import _
from statreport.core.options import Block, Help, Selection
from statreport.ordination.dimensions import MapOptions


class FamdOptions(MapOptions):
    needs = "mixed"

    supplementary: Annotated[
        Selection,
        Block(),
        Help(_("Supplementary variables"), _("Columns to show on the map without shaping it."), "A,B"),
    ] = ()
