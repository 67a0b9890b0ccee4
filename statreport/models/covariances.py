"""Box's test as a report has it."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from statreport.core.errors import NotComputableError
from statreport.core.language import Text, _, about
from statreport.core.measures import marking_p, measures
from statreport.core.table import Table, one_row
from statreport.numerics.least_squares import DEPENDENT, Scatter
from statreport.numerics.manova import box_m

BOX_ALPHA = 0.001  # the usual level for this test, which is too sensitive at 0.05


def singular_groups(each: Sequence[Scatter], groups: Sequence[Text], spare: int = 0) -> list[Text]:
    """Those whose covariance matrix has no inverse, or would have none with `spare` cases fewer."""
    noise = DEPENDENT * np.max([scatter.lengths for scatter in each], axis=0)
    return [
        name
        for name, own in zip(groups, each, strict=True)
        if own.df < len(noise) + spare or (own.lengths <= noise).any() or len(own.dependent)
    ]


def box_test(each: Sequence[Scatter], groups: Sequence[Text]) -> pd.DataFrame:
    if singular := singular_groups(each, groups):
        message = about(
            "Box's test can't be made: the group {names} has too few cases, or too little variation, for a "
            "covariance matrix of full rank.",
            "Box's test can't be made: the groups {names} have too few cases, or too little variation, for a "
            "covariance matrix of full rank.",
            singular,
            5,
        )
        raise NotComputableError(message)
    return one_row(**box_m(each))


def box_verdict(test: Callable[[], pd.DataFrame | None]) -> str:
    try:
        return "untested" if (found := test()) is None else "unequal" if found["p"].item() < BOX_ALPHA else "equal"
    except NotComputableError:
        return "untested"


def box_table(test: pd.DataFrame) -> Table:
    return measures(_("Box's test of equal covariance matrices"), test, own={"m": ("M", 2)}, **marking_p(BOX_ALPHA))
