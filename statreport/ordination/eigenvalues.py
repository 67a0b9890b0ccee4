"""The eigenvalue table of any decomposition."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from statreport.core.language import Text, _
from statreport.core.measures import Measure, measures
from statreport.core.table import Table, suitable_decimals


def eigenvalue_table(title: Text, frame: pd.DataFrame, own: Mapping[str, Measure] = {}, **look: Any) -> Table:
    """`frame` is from `core.table.eigenvalue_frame`."""
    decimals = spectrum_decimals(frame["eigenvalue"])
    usual: dict[str, Measure] = {
        "eigenvalue": (_("Eigenvalue"), decimals),
        "percent": (_("% total variance"), 5),
        "cumulative": (_("Cumulative eigenvalue"), decimals),
        "cumulative_percent": (_("Cumulative %"), 4),
    }
    return measures(title, frame, _("Number"), {**usual, **own}, **look)


def spectrum_decimals(values: "pd.Series[float] | pd.DataFrame", usual: int = 6) -> int | None:
    """STATISTICA's usual decimals, unless the values are in units that make them huge or would print as zero."""
    sizes = values.iloc[:2000].abs().to_numpy()
    if sizes.size and 0.01 <= sizes.max() < 1e4 and (values.ndim == 2 or sizes.min() >= 0.5 * 10.0**-usual):
        return usual
    return suitable_decimals(sizes, digits=7) if values.ndim == 2 else None
