"""Tables whose columns are statistics. The usual statistics have one header and one format in every report."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from statreport.core.language import Text, _, pgettext
from statreport.core.table import Format, Table

Measure: TypeAlias = Text | tuple[Text, Format]  # a header, perhaps with its decimals

_USUAL: dict[Any, Measure] = {
    "n": _("Valid N"),
    "mean": (_("Mean"), "alike"),
    "sd": (_("Std. dev."), "alike"),
    "variance": _("Variance"),
    "q1": (_("Lower quartile"), "alike"),
    "median": (_("Median"), "alike"),
    "q3": (_("Upper quartile"), "alike"),
    "low": (_("Lower limit"), "alike"),
    "high": (_("Upper limit"), "alike"),
    "skewness": (_("Skewness"), 3),
    "kurtosis": (_("Kurtosis"), 3),
    "size": _("Size"),
    "eigenvalue": _("Eigenvalue"),
    "percent": (_("% total variance"), 2),
    "cumulative_percent": (_("Cumulative %"), 2),
    "within_ss": (_("Within SS"), "alike"),
    "between_ss": (_("Between SS"), "alike"),
    "chi2": ("χ²", 2),
    "f": ("F", 2),
    "df": _("df"),
    "p": ("p", "p"),
    "kmo": ("KMO", 3),
}


def measures(
    title: Text, frame: pd.DataFrame, corner: Text = "", own: Mapping[Any, Measure] = {}, **look: Any
) -> Table:
    """`own` describes the columns that aren't usual ones. Not for a frame whose columns are the user's names."""
    known = {key: found for key in frame.columns if (found := own.get(key, _USUAL.get(key))) is not None}
    described = {key: found if isinstance(found, tuple) else (found, None) for key, found in known.items()}
    usual: dict[str, Any] = {
        "headers": {key: header for key, (header, _form) in described.items()},
        "decimals": {key: form for key, (_header, form) in described.items()},
        "row_names": {} if corner else {"value": pgettext("table row", "Value")},
    }
    return Table(title, frame, corner, **usual | look)


def keeping_largest(values: Any, remark: Text) -> dict[str, Any]:
    """The look of a table that, shortened, keeps the rows with the largest of these values. `remark` says so."""
    sizes = pd.Series(np.asarray(values, dtype=float)).fillna(-np.inf)
    return {"telling": lambda count: sizes.nlargest(count).index.to_numpy(), "telling_remark": remark}


def marking(cells: pd.DataFrame, remark: Text) -> dict[str, Any]:
    """The look of a table in which these cells are marked. `remark` says what that means, if any is."""
    return {
        "marked": lambda part: cells.reindex(index=part.index, columns=part.columns, fill_value=False),
        "remark": remark if cells.any(axis=None) else "",
    }


def marking_p(alpha: float, only: str | None = None) -> dict[str, Any]:
    """The look of a table whose significant p values are marked: in `only`, or in "p" and all that end in "_p"."""

    def marked(part: pd.DataFrame) -> Any:
        is_p = [only == name if only else name == "p" or name.endswith("_p") for name in part.columns]
        return (part.loc[:, is_p] < alpha).reindex(columns=part.columns, fill_value=False)

    return {"marked": marked, "remark": _("Marked tests are significant at p < {alpha:g}", alpha=alpha)}
