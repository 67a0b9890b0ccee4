from typing import Annotated

from statreport.core.language import _
from statreport.core.options import Block, Help, Selection
from statreport.ordination.dimensions import AxisOptions


class CanonicalOptions(AxisOptions):
    second: Annotated[
        Selection,
        Block("numbers"),
        Help(_("Second set"), _("The variables of the second set. The other variables are the first set."), "A,B"),
    ] = ()
