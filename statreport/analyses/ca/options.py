from typing import Annotated

from statreport.core.language import _
from statreport.core.options import Block, CaseSelection, Help, Selection
from statreport.ordination.dimensions import MapOptions


class CaOptions(MapOptions):
    needs = "counts"

    supplementary: Annotated[
        Selection, Block(), Help(_("Supplementary columns"), _("Columns to show on the map without shaping it."), "A,B")
    ] = ()
    supplementary_cases: Annotated[
        CaseSelection, Help(_("Supplementary rows"), _("Rows to show on the map without shaping it."), "1-3")
    ] = ()
