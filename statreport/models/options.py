from typing import Annotated, TypeAlias

from statreport.core.language import _
from statreport.core.options import Block, Help, Probability, Selection

HeldShare: TypeAlias = Annotated[
    Probability | None,
    Help(
        _("Share of test cases"),
        _("Also fit the model without this share of the cases, drawn at random, and test it on them."),
        example="0.3",
    ),
]

Categories: TypeAlias = Annotated[
    Selection,
    Block("categories", gaps="allowed"),
    Help(_("Numbers as categories"), _("Columns whose numbers are codes, to be counted and not averaged.")),
]
