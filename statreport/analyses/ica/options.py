from typing import Annotated

from statreport.core.data_options import DataOptions
from statreport.core.language import _
from statreport.core.options import Count, Help
from statreport.ordination.planes import Planes


class IcaOptions(DataOptions):
    components: Annotated[
        Count | None,
        Help(_("Number of sources"), _("How many sources to separate; by default one per variable, at most 10."), "K"),
    ] = None
    planes: Planes = ()
