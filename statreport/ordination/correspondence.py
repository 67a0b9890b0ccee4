"""The tables, maps and formulas that `ca`, `mca` and `famd` share."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from statreport.core.arrays import Integers
from statreport.core.chart import Axis, Chart, Formula, Layer, Panel
from statreport.core.language import Text, _, joined
from statreport.core.measures import Measure, measures
from statreport.core.presentation import Explanation
from statreport.core.table import Table
from statreport.core.typeface import TEXT_WIDTH
from statreport.numerics.correspondence import Profiles
from statreport.ordination.eigenvalues import eigenvalue_table
from statreport.ordination.indicators import Indicators
from statreport.ordination.loadings import axes_table, strongest_rows
from statreport.ordination.patterns import SMALL_EXPECTED
from statreport.ordination.planes import plane_name
from statreport.ordination.results import Map
from statreport.plots.plane import Groups, cloud, largest, strip_chart
from statreport.plots.scree import scree_chart

NEAR_THE_TOP = 0.75  # of a dimension's largest correlation ratio
MOST_COLOURS = 10
ONLY_TELLING_NAMED = _("Only the points that contribute most to this plane are named.")


def inertia_table(result: Map) -> Table:
    return eigenvalue_table(_("Eigenvalues and inertia"), result.eigenvalues, {"percent": (_("% of inertia"), 5)})


def inertia_chart(result: Map, caption: Text, *guides: Layer) -> Chart:
    return scree_chart([_("Scree plot")], result.spectrum, result.eigenvalues["percent"].to_numpy(), caption, guides)


def test_table(title: Text, frame: pd.DataFrame) -> Table:
    own: dict[str, Measure] = {
        "chi2": ("χ²", 3),
        "n": "N",
        "inertia": (_("Total inertia"), 6),
        "cramer_v": (_("Cramér's V"), 3),
        "small_percent": (_("% of expected counts < {limit}", limit=SMALL_EXPECTED), 1),
        "exact_p": (_("Exact p"), "p"),
    }
    return measures(title, frame, own=own)


def overview_table(title: Text, points: Profiles, corner: Text) -> Table | None:
    if points.names.empty:
        return None
    frame, average = points.overview, 100 / len(points.names)
    share = max(len(str(len(frame))) - 1, 2)  # decimals: the more points, the smaller their shares
    own: dict[str, Measure] = {
        "mass": (_("Mass"), share + 2),
        "quality": (_("Quality"), 3),
        "inertia": (_("% of inertia"), share),
    }
    for number, key in enumerate(points.coordinates, 1):
        own[f"{key}"] = _("Coord. {number}", number=number), 5
        own[f"contribution_{key}"] = _("Contrib. {number} (%)", number=number), share
        own[f"cos2_{key}"] = f"cos² {number}", 3
    weighty = points.principal if points.masses is None else points.principal * np.sqrt(points.masses)[:, None]
    return measures(
        title,
        frame,
        corner,
        own,
        remark=_("Placed by their profiles, with no influence on the dimensions")
        if points.masses is None
        else _("Marked contributions are above the average"),
        marked=lambda part: (part > average * (1 + 1e-9)) & part.columns.str.startswith("contribution_"),
        telling=lambda count: strongest_rows(weighty, count),
        telling_remark=_("They are the ones that weigh most at the ends of the dimensions."),
    )


def ratio_table(title: Text, ratios: pd.DataFrame, names: Sequence[Text]) -> Table:
    """How much of each dimension each variable explains."""
    limits, remark = NEAR_THE_TOP * ratios.max(), _("Marked values reach three quarters of their column's largest")
    look = {"remark": remark, "marked": lambda part: part >= limits[part.columns], "decimals": 3}
    return axes_table(title, ratios, _("Variable"), names, **look)


def leading_variables(ratios: "pd.Series[float]") -> "pd.Series[float]":
    """The ratios of those that are most closely related to a dimension, the closest first."""
    return ratios[ratios >= NEAR_THE_TOP * ratios.max()].sort_values(ascending=False, kind="stable")


def ratio_charts(result: Map, title: Text, caption: Text, ratios: pd.DataFrame) -> list[Chart]:
    values, names, charts = ratios.to_numpy(), result.names, []
    for x, y in result.planes:
        drawn = cloud(values[:, [x, y]], ratios.index)
        limits = (0.0, min(1.15 * float(values[:, [x, y]].max()), 1.05))
        panel = Panel(drawn.layers, Axis(names[x], limits=limits), Axis(names[y], limits=limits))
        heading = [joined([title, plane_name((x, y))])]
        charts.append(Chart(heading, [panel], drawn.caption(caption), height=190, width=0.62 * TEXT_WIDTH))
    return charts or [strip_chart([title], values[:, 0], ratios.index, None, names[0], caption)]


def category_groups(categories: Indicators) -> tuple[list[str], Groups | None]:
    """Names for a map, and a colour for each variable. A category's own name will do if no other has it."""
    if len(categories.variables) > MOST_COLOURS:
        return list(categories.names), None
    levels = [level for variable in categories.variables for level in variable.levels]
    groups = Groups(categories.owners, [variable.name for variable in categories.variables])
    return levels if len(set(levels)) == len(levels) else list(categories.names), groups


def most_telling(points: Profiles, plane: Sequence[int], count: int) -> Integers:
    """The points that give a plane most of its inertia."""
    reach = np.square(points.principal[:, plane]).sum(axis=1)
    return largest(reach if points.masses is None else reach * points.masses, count)


def explain_point(points: Profiles) -> Iterator[Explanation]:
    assert points.masses is not None
    row = int(most_telling(points, [0], 1)[0])
    name, value = str(points.names[row]), points.principal[row, 0]
    yield Explanation(
        _("A contribution is a point's share of a dimension's inertia: its mass times its squared coordinate."),
        Formula(r"\mathrm{ctr}_{ik} = 100\, \frac{m_i\, f_{ik}^2}{\lambda_k}"),
        _(
            "For the point {name} and the first dimension: 100 · {mass:.4g} · {size:.4g}² / {eigenvalue:.4g} = "
            "{share:.2f}.",
            name=name,
            mass=points.masses[row],
            size=abs(value),
            eigenvalue=points.eigenvalues[0],
            share=points.contributions.iloc[row, 0],
        ),
    )
    yield Explanation(
        _(
            "The cos² is the share of a point's squared distance from the centre that a dimension shows. "
            "The quality adds it up over the kept dimensions."
        ),
        Formula(r"\cos^2_{ik} = \frac{f_{ik}^2}{d_i^2}"),
        _(
            "For the point {name} and the first dimension: {size:.4g}² / {distance:.4g} = {share:.3f}.",
            name=name,
            size=abs(value),
            distance=points.squared_distances[row],
            share=points.cos2.iloc[row, 0],
        ),
    )
