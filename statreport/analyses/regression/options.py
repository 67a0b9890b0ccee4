from collections.abc import Mapping
from typing import Annotated, Literal

from statreport.core.data_options import DataOptions
from statreport.core.language import _
from statreport.core.options import Block, CommaPairs, Help, Picks, Probability, Selection
from statreport.models.options import HeldShare


class RegressionOptions(DataOptions):
    needs = "mixed"

    response: Annotated[
        str | int | None,
        Block(prepared=False, gaps="allowed"),
        Picks("columns", fits="responses"),
        Help(
            _("Response"),
            _("The column to predict. One with two values gets the logistic model."),
            "COLUMN",
            choices={"": _("None")},
        ),
    ] = None
    stepwise: Annotated[
        Literal["none", "backward", "forward"],
        Help(
            _("Stepwise selection"),
            _("Remove or add predictors one at a time, for as long as the AIC falls."),
            choices={"none": _("None"), "backward": _("Backward"), "forward": _("Forward")},
        ),
    ] = "none"
    test_share: HeldShare = None
    categorical: Annotated[
        Selection,
        Block("categories"),
        Help(_("Numbers as categories"), _("Predictors whose numbers are only codes of categories."), "A,B"),
    ] = ()
    baselines: Annotated[
        Mapping[str, str],
        CommaPairs,
        Help(
            _("Baselines"),
            _("The level that a category's others are compared with; by default its first."),
            example="region=North",
        ),
    ] = {}
    event: Annotated[
        str | None,
        Help(_("Event"), _("The outcome whose probability a logistic model gives; by default the second."), "VALUE"),
    ] = None
    cutoff: Annotated[
        Probability, Help(_("Cutoff"), _("The probability above which a logistic model predicts the event."), "P")
    ] = 0.5
