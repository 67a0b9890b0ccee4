from typing import Annotated

from statreport.core.language import _
from statreport.core.options import Help, Selection
from statreport.ordination.dimensions import MapOptions


class McaOptions(MapOptions):
    supplementary: Annotated[
        Selection, Help(_("Supplementary variables"), _("Columns to show on the map without shaping it."), "A,B")
    ] = ()

    def extra_columns(self) -> tuple[str | int, ...]:
        return tuple(self.supplementary)
