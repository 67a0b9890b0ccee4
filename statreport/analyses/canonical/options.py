from typing import Annotated

from statreport.core.data_options import DataOptions
from statreport.core.language import _
from statreport.core.options import Block, Help, Selection
from statreport.ordination.dimensions import AxisOptions


class _SetOptions(DataOptions):
    second: Annotated[
        Selection,
        Block("numbers"),
        Help(_("Second set"), _("The variables of the second set. The other variables are the first set."), "A,B"),
    ] = ()


class CanonicalOptions(AxisOptions, _SetOptions):
    """The order of the bases puts the second set first in forms and in the help."""
