"""Box plots of the variables."""

from math import ceil

import numpy as np

from statreport.analyses.describe.compute import Description
from statreport.core.chart import Axis, Chart, Panel
from statreport.core.handoff import shared_out
from statreport.core.language import _, joined
from statreport.models.box_plots import ASIDE, MARKS, Box, box_layers, with_names

_MOST_BOXES, _MOST_PANELS, _PANELS_ACROSS = 40, 16, 4
_FLATTENED = 25  # a range this many times smaller than the axis can't be read


def box_of(result: Description, column: int) -> Box:
    marks = result.boxes[MARKS].to_numpy()[column]
    return Box.of(np.ascontiguousarray(result.dataset.matrix[:, column]), result.dataset.cases, marks)


def box_plots(result: Description) -> Chart | None:
    if not result.dataset.p:
        return None
    counts = (result.boxes["outliers"] + result.boxes["extremes"]).to_numpy()
    chosen = np.sort(np.argsort(-counts, kind="stable")[:_MOST_BOXES])
    statistics = result.statistics.iloc[chosen]
    boxes, sentences = with_names(shared_out(lambda column: box_of(result, column), chosen.tolist()))
    if len(chosen) < len(counts):
        remark = _("{shown} of the {count} variables are drawn, those with the most outliers.")
        sentences.append(remark.filled(shown=len(chosen), count=len(counts)))

    ranges = statistics["max"] - statistics["min"]
    unlike = statistics["max"].max() - statistics["min"].min() > _FLATTENED * ranges.quantile(0.3)
    if unlike and len(chosen) <= _MOST_PANELS:
        panels = [
            Panel(box_layers([box]), ASIDE, title=name) for box, name in zip(boxes, statistics.index, strict=True)
        ]
        sentences.append(_("Each variable has its own scale."))
        columns = ceil(len(chosen) / ceil(len(chosen) / _PANELS_ACROSS))
        return Chart([_("Box plots")], panels, joined(sentences), height=80, columns=columns)
    if unlike:
        boxes = list(map(Box.standardized, boxes, statistics["mean"], statistics["sd"]))
        sentences.append(_("The variables' sizes differ so much that they are drawn standardized."))
    up = Axis(_("Standardized value") if unlike else _("Value"))
    panel = Panel(box_layers(boxes), Axis(names=list(statistics.index), grid=False), up)
    return Chart([_("Box plots")], [panel], joined(sentences), height=185)
