"""A picture as the bytes of a file."""

import re
from html import escape, unescape
from io import BytesIO
from typing import Any, Literal, TypeAlias

import numpy as np
from matplotlib.figure import Figure

from statreport.core.chart import Chart, Picture, Points
from statreport.core.typeface import text_width
from statreport.plots.drawing import draw, report_style

PictureFormat: TypeAlias = Literal["svg", "svg-with-names", "png", "pdf"]

# No dates, so that the same input gives the same file.
_SETTINGS: dict[str, dict[str, Any]] = {
    "svg": {"dpi": 72, "metadata": {"Date": None, "Creator": None, "Format": None, "Type": None}},
    "png": {"dpi": 300, "metadata": {"Software": None}, "pil_kwargs": {"compress_level": 1}},
    "pdf": {"dpi": 72, "metadata": {"CreationDate": None, "Creator": None, "Producer": None}},
}
_ANCHORED_TEXT = re.compile(
    r'<text style="(?P<style>[^"]*); text-anchor: (?P<anchor>middle|end)(?P<more>[^"]*)" x="(?P<x>[^"]*)"'
    r"(?P<rest>[^>]*)>(?P<words>[^<]*)<"
)
_MOST_HOVER_NAMES = 3000


def export(picture: Picture, form: PictureFormat) -> bytes:
    suffix = form.partition("-")[0]
    file = BytesIO()
    with report_style():
        figure = draw(picture, live=False)
        figure.savefig(file, format=suffix, **_SETTINGS[suffix])
    if suffix != "svg":
        return file.getvalue()
    svg = _tidied(file.getvalue().decode())
    if form == "svg-with-names" and isinstance(picture, Chart):
        svg = svg.removesuffix("</svg>") + _hover_names(picture, figure) + "</svg>"
    return svg.encode()


def _tidied(svg: str) -> str:
    """SVG that can stand inside a page: no prologue, no global style, no ids that every figure would repeat."""
    svg = svg[svg.index("<svg") :].rstrip()
    svg = re.sub(r"<defs>\s*<style.*?</style>\s*</defs>", "", svg, count=1, flags=re.DOTALL)
    svg = svg.replace("<svg ", '<svg stroke-linejoin="round" ', 1)
    svg = re.sub(r'<g id="[^"]*">\s*(<(?:path|image) [^>]*/>|<text [^>]*>[^<]*</text>)\s*</g>', r"\1", svg)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    svg = re.sub(r'<path (?:id="\w+" )?d="[^"]*"|<use [^>]*', _shortened, svg)
    svg = _ANCHORED_TEXT.sub(_started_at_left, svg)
    return re.sub(r"[\x00-\x08\x0b-\x1f]", "", re.sub(r">\s*\n\s*<", "><", svg))


def _started_at_left(text: re.Match[str]) -> str:
    """WeasyPrint puts centred text in a box of its own, which doubles the file and which some viewers clip."""
    size = re.search(r"font-size: ([\d.]+)", text["style"])
    assert size
    width = text_width(unescape(text["words"]), float(size[1]), "font-weight: 700" in text["style"])
    x = float(text["x"]) - width * (0.5 if text["anchor"] == "middle" else 1)
    return f'<text style="{text["style"]}{text["more"]}" x="{x:.2f}"{text["rest"]}>{text["words"]}<'


def _shortened(shape: re.Match[str]) -> str:
    """A hundredth of a point is finer than any printer."""
    return re.sub(r"(\.\d\d)\d+", r"\1", shape[0]).replace(" \n", " ")


def _hover_names(chart: Chart, figure: Figure) -> str:
    """Unseen discs whose titles a browser shows on hovering, with no script."""
    discs = []
    for panel, axes in zip(chart.panels, figure.axes, strict=True):
        for layer in panel.layers:
            if isinstance(layer, Points) and layer.names is not None:
                places = axes.transData.transform(np.column_stack([layer.x, layer.y]))
                discs += [
                    f'<circle cx="{x:.1f}" cy="{figure.bbox.height - y:.1f}" r="4">'
                    f"<title>{escape(str(name))}</title></circle>"
                    for (x, y), name in zip(places, layer.names, strict=True)
                    if axes.bbox.contains(x, y)
                ]
    if not discs or len(discs) > _MOST_HOVER_NAMES:
        return ""
    return f'<g class="names" fill="none" pointer-events="all">{"".join(discs)}</g>'
