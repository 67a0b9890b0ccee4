from typing import Annotated, Literal

from statreport.core.data_options import DataOptions
from statreport.core.language import _
from statreport.core.options import Help, Probability
from statreport.numerics.robust_names import ROBUST_NAMES


class OutlierOptions(DataOptions):
    robust: Annotated[
        Literal["bacon", "mcd", "trim", "mve", "s", "m"],
        Help(
            _("Robust method"),
            _("How the centre and spread of the regular cases are estimated."),
            choices=ROBUST_NAMES,
        ),
    ] = "bacon"
    alpha: Annotated[
        Probability,
        Help(_("Significance level"), _("The chance of flagging any case in a table that has no outliers."), "ALPHA"),
    ] = 0.05
