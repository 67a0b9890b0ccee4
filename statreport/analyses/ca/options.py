from typing import Annotated

from statreport.core.language import _
from statreport.core.options import CaseSelection, Help, Selection
from statreport.ordination.dimensions import MapOptions


class CaOptions(MapOptions):
    supplementary: Annotated[
        Selection, Help(_("Supplementary columns"), _("Columns to show on the map without shaping it."), "A,B")
    ] = ()
    supplementary_cases: Annotated[
        CaseSelection, Help(_("Supplementary rows"), _("Rows to show on the map without shaping it."), "1-3")
    ] = ()

    def extra_columns(self) -> tuple[str | int, ...]:
        return tuple(self.supplementary)
