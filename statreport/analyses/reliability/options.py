from typing import Annotated

from statreport.core.data_options import DataOptions
from statreport.core.language import _
from statreport.core.options import Help, Variables


class ReliabilityOptions(DataOptions):
    reverse: Annotated[
        Variables, Help(_("Reversed items"), _("The items that are worded the other way round, to be turned over."))
    ] = ()
