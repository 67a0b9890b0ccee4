"""The eigenvalue table of any decomposition."""

import pandas as pd

from statreport.core.language import Text, _
from statreport.core.table import Table, suitable_decimals

STRONG_LOADING = 0.70


def eigenvalue_table(title: Text, frame: pd.DataFrame, remark: Text = "", share: Text | None = None) -> Table:
    """`frame` is from `core.table.eigenvalue_frame`; `share` renames the column of percentages."""
    decimals = spectrum_decimals(frame["eigenvalue"])
    return Table(
        title,
        frame,
        _("Number"),
        remark=remark,
        headers={
            "eigenvalue": _("Eigenvalue"),
            "percent": share or _("% total variance"),
            "cumulative": _("Cumulative eigenvalue"),
            "cumulative_percent": _("Cumulative %"),
        },
        decimals={"eigenvalue": decimals, "percent": 5, "cumulative": decimals, "cumulative_percent": 4},
    )


def spectrum_decimals(values: "pd.Series[float] | pd.DataFrame", usual: int = 6) -> int | None:
    """STATISTICA's usual decimals, unless the values are in units that make them huge or would print as zero."""
    sizes = values.iloc[:2000].abs().to_numpy()
    if sizes.size and 0.01 <= sizes.max() < 1e4 and (values.ndim == 2 or sizes.min() >= 0.5 * 10.0**-usual):
        return usual
    return suitable_decimals(sizes, digits=7) if values.ndim == 2 else None
