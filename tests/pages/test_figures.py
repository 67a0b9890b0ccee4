"""Figures: legible names, and no lasting change to matplotlib."""

import subprocess
import sys
from io import BytesIO
from itertools import combinations, product

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from PIL import Image
from scipy import ndimage
from support import correlated, sample

import statreport as sr
from statreport.core.chart import NO_AXIS, Chart, Dots, Labels, Line, Panel, Points, Texts
from statreport.plots.canvas import report_style
from statreport.plots.drawing import draw
from statreport.plots.export import export
from statreport.plots.placement import place
from statreport.plots.plane import Groups, circle_chart, cloud, map_chart, rays


def boxes_of(figure, names):
    renderer = FigureCanvasAgg(figure).get_renderer()
    texts = [text for text in figure.findobj(matplotlib.text.Text) if text.get_text() in names and text.get_visible()]
    with matplotlib.rc_context({"text.hinting": "no_hinting"}):  # as in a report
        return {text.get_text(): text.get_window_extent(renderer) for text in texts}


@pytest.mark.parametrize("file", ["countries1979.csv", "usarrests.csv"])
@pytest.mark.parametrize("figure", ["cases", "biplot"])
def test_every_case_is_named_and_no_name_touches_another(file, figure):
    names = set(pd.read_csv(sample(file)).iloc[:, 0])
    boxes = boxes_of(sr.plot(sr.pca(sample(file)), figure), names)
    assert set(boxes) == names
    assert not any(a.padded(-0.6).overlaps(b.padded(-0.6)) for a, b in combinations(boxes.values(), 2))


@pytest.mark.parametrize("seed", range(4))
def test_sixty_crowded_names_all_find_room(seed):
    random = np.random.default_rng(seed)
    area = np.array([440.0, 240.0])
    anchors = np.clip(area * random.uniform(0.1, 0.9, 2) + random.normal(size=(60, 2)) * 4**seed, 5, area - 5)
    sizes = np.column_stack([random.uniform(15, 70, 60), np.full(60, 7.5)])
    centres = place(anchors, sizes, area, anchors, np.empty((0, 2)), np.zeros((60, 2)))[:, :2]
    assert ((centres >= sizes / 2) & (centres <= area - sizes / 2)).all()
    for a, b in combinations(range(60), 2):
        assert (np.abs(centres[a] - centres[b]) >= (sizes[a] + sizes[b]) / 2).any()


def test_plot_is_an_ordinary_figure_with_equal_scales():
    fit = sr.pca(sample("countries1979.csv"))
    (axes,) = sr.plot(fit, "cases", language="cs").axes
    assert "38,52" in axes.get_xlabel()
    origin, corner = axes.transData.transform([[0, 0], [1, 1]])
    assert np.ptp(corner - origin) < 1e-6
    with pytest.raises(sr.StatreportError, match="Did you mean 'scree'"):
        sr.plot(fit, "scre")


def test_callers_settings_neither_change_nor_matter():
    plain = sr.Report(sr.pca(correlated(0)), detail="brief").html()
    with matplotlib.rc_context({"lines.linewidth": 9, "text.usetex": True, "svg.fonttype": "path", "font.size": 30}):
        before = dict(matplotlib.rcParams.copy())
        assert sr.Report(sr.pca(correlated(0)), detail="brief").html() == plain
        assert dict(matplotlib.rcParams.copy()) == before


def test_library_loads_little_and_leaves_the_process_alone():
    script = (
        "import gc, sys, threading, statreport as sr\n"
        "assert 'numpy' not in sys.modules\n"
        "before = gc.get_threshold(), gc.isenabled(), threading.active_count()\n"
        "sr.summary(sr.pca(sys.argv[1]))\n"
        "assert not {'matplotlib', 'jinja2', 'scipy'} & set(sys.modules)\n"
        "sr.explore(sys.argv[1]).html()\n"
        "assert not {'matplotlib.pyplot', 'scipy.stats', 'sklearn'} & set(sys.modules)\n"
        "assert before == (gc.get_threshold(), gc.isenabled(), threading.active_count())\n"
    )
    run = subprocess.run([sys.executable, "-c", script, sample("countries1979.csv")], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(("cases", "remark"), [(200, "outermost points are named"), (5000, "Darker shades")])
def test_many_cases_are_drawn_differently_and_the_caption_says_so(cases, remark):
    (chapter,) = sr.Report(sr.pca(correlated(0, cases))).document.chapters
    assert remark in str(chapter.charts("cases")[0].caption)


def test_no_dot_is_lost_when_the_user_saves_a_figure():
    x = np.linspace(0, 1, 40)
    canvas = FigureCanvasAgg(draw(Chart([], [Panel([Dots(x, x, "#ff0000", size=3)])], "")))
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())
    assert ndimage.label((pixels[..., 0] > 200) & (pixels[..., 1] < 100))[1] == len(x)


def crowded_table(seed, rows=45, columns=12):
    """Most rows have nearly the average profile, as in most real tables."""
    random = np.random.default_rng(seed)
    counts = random.poisson(30 * np.exp(np.outer(0.15 * random.normal(size=rows) ** 3, random.normal(size=columns))))
    return pd.DataFrame(
        counts, [f"Moravskoslezský kraj {i}" for i in range(rows)], [f"Odvětví průmyslu {j}" for j in range(columns)]
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_crowded_map_names_every_point_once_and_hides_none(seed):
    table = crowded_table(seed)
    figure, names = sr.plot(sr.ca(table), "map"), [*table.index, *table.columns]
    assert sorted(text.get_text() for text in figure.findobj(Text) if text.get_text() in names) == sorted(names)
    boxes = [box.padded(-0.6) for box in boxes_of(figure, names).values()]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    for axes in figure.axes:
        marks = np.vstack([line.get_xydata() for line in axes.lines if line.get_linestyle() == "None"])
        shown = [point for point in axes.transData.transform(marks) if axes.bbox.contains(*point)]
        assert not any(box.contains(*point) for box in boxes for point in shown)


def test_only_a_crowded_map_is_enlarged():
    random = np.random.default_rng(0)
    core, names = random.normal(size=(40, 2)), [f"a long name {i}" for i in range(42)]
    for far, panels in ((3, 1), (40, 2)):
        chart = map_chart([], cloud(np.vstack([core, [[far, far], [-far, 0]]]), names), "x", "y")
        assert len(chart.panels) == panels
        assert ("enlarges" in str(chart.caption)) == (panels == 2)


def test_forty_long_names_fit_round_the_circle():
    random = np.random.default_rng(0)
    names = [f"How satisfied are you, no. {i}" for i in range(40)]
    ends = np.column_stack([random.uniform(0.6, 0.9, 40), random.normal(0, 0.15, 40)])
    assert len(boxes_of(draw(circle_chart([], rays(ends, names), "x", "y")), names)) == 40


@pytest.mark.parametrize(("size", "ellipses"), [(3, 1), (5, 1), (6, 2)])
def test_a_small_group_gets_no_ellipse(size, ellipses):
    points = np.random.default_rng(0).normal(size=(30, 2))
    drawn = cloud(points, range(30), Groups((np.arange(30) < size).astype(int), ["a", "b"]), ellipses=True)
    assert sum(isinstance(layer, Line) for layer in drawn.layers) == ellipses
    assert ("has none" in str(drawn.caption())) == (ellipses == 1)


@pytest.mark.parametrize("count", [40, 60, 85])
def test_a_tree_names_every_leaf(count):
    frame = correlated(0, count)
    assert set(boxes_of(sr.plot(sr.cluster(frame), "tree"), set(frame.index))) == set(frame.index)


def box_plots(frame):
    return sr.Report(sr.describe(frame)).document.chapters[0].charts("box_plots")[0]


def test_box_plots_name_outliers_and_give_unlike_scales_their_own_panels():
    frame = pd.DataFrame({name: np.linspace(0, 1, 20) for name in "abc"}, [f"case {i}" for i in range(20)])
    frame.loc["case 7", "b"] = 4
    assert len(box_plots(frame).panels) == 1
    apart = box_plots(frame * [1, 1000, 1])
    assert [panel.title for panel in apart.panels] == ["a", "b", "c"]
    assert [list(panel.layers[-1].texts) for panel in apart.panels] == [[], ["case 7"], []]
    assert set(boxes_of(draw(box_plots(frame)), set(frame.index))) == {"case 7"}


def test_of_many_variables_the_matrix_plot_takes_the_correlated_ones():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 30))).add_prefix("v")
    frame["v2"] += 3 * frame["v1"]
    (chart,) = sr.Report(sr.describe(frame)).document.chapters[0].charts("scatter_matrix")
    assert {"v1", "v2"} <= set(chart.panels[0].x.names)


def test_a_saved_figure_looks_like_the_one_that_matplotlib_aligns_itself():
    texts = [
        Texts([0], [row], ["Příliš dlouhé jméno"], align=align, upright=upright)
        for row, (align, upright) in enumerate(product(["left", "center", "right"], [False, True]))
    ]
    panel = Panel([*texts, Points([-1, 1], [-2, 7]), Labels([1], [7], ["named"])], NO_AXIS, NO_AXIS, framed=False)
    chart, live = Chart(["Title", "and its second line"], [panel], "", width=150), BytesIO()
    with report_style():
        draw(chart).savefig(live, dpi=300)
    own, saved = (np.asarray(Image.open(file).convert("L")) < 128 for file in (live, BytesIO(export(chart, "png"))))
    assert saved.sum() == pytest.approx(own.sum(), rel=0.03)
    assert not (saved & ~ndimage.binary_dilation(own, iterations=2)).any()
