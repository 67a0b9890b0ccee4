"""A picture as the bytes of a file."""

import re
from html import escape
from io import BytesIO
from typing import Any, Literal, TypeAlias

import numpy as np

from statreport.core.chart import Chart, Picture, Points
from statreport.plots.canvas import Area, report_style
from statreport.plots.drawing import draw_chart, draw_formula

PictureFormat: TypeAlias = Literal["svg", "svg-with-names", "png", "pdf"]

# No dates, so that the same input gives the same file.
_SETTINGS: dict[str, dict[str, Any]] = {
    "svg": {"dpi": 72, "metadata": {"Date": None, "Creator": None, "Format": None, "Type": None}},
    "png": {"dpi": 300, "metadata": {"Software": None}, "pil_kwargs": {"compress_level": 1}},
    "pdf": {"dpi": 72, "metadata": {"CreationDate": None, "Creator": None, "Producer": None}},
}
_MOST_HOVER_NAMES = 3000


def export(picture: Picture, form: PictureFormat) -> bytes:
    suffix = form.partition("-")[0]
    file = BytesIO()
    with report_style():
        figure, areas = draw_chart(picture) if isinstance(picture, Chart) else (draw_formula(picture), [])
        figure.savefig(file, format=suffix, **_SETTINGS[suffix])
    if suffix != "svg":
        return file.getvalue()
    svg = _tidied(file.getvalue().decode())
    if form == "svg-with-names" and isinstance(picture, Chart):
        svg = svg.removesuffix("</svg>") + _hover_names(picture, areas, figure.bbox.height) + "</svg>"
    return svg.encode()


def _tidied(svg: str) -> str:
    """SVG that can stand inside a page: no prologue, no global style, no ids that every figure would repeat."""
    svg = svg[svg.index("<svg") :].rstrip()
    svg = re.sub(r"<defs>\s*<style.*?</style>\s*</defs>", "", svg, count=1, flags=re.DOTALL)
    svg = svg.replace("<svg ", '<svg stroke-linejoin="round" ', 1)
    svg = re.sub(r'<g id="[^"]*">\s*(<(?:path|image) [^>]*/>|<text [^>]*>[^<]*</text>)\s*</g>', r"\1", svg)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    svg = re.sub(r"<(?:path|use|text) [^>]*", _simplified, svg)
    return re.sub(r"[\x00-\x08\x0b-\x1f]", "", re.sub(r">\s*\n\s*<", "><", svg))


def _simplified(tag: re.Match[str]) -> str:
    """A hundredth of a point is finer than any printer, and attributes spare WeasyPrint its CSS parser."""
    start, _name, rest = re.sub(r"(?<=\.\d\d)\d+", "", tag[0]).replace(" \n", " ").partition(' style="')
    style, _quote, end = rest.partition('"')
    return start + "".join(f' {name}="{value}"' for name, value in re.findall(r"([\w-]+): ([^;]+)", style)) + end


def _hover_names(chart: Chart, areas: list[Area], height: float) -> str:
    """Unseen discs whose titles a browser shows on hovering, with no script."""
    discs = []
    for panel, area in zip(chart.panels, areas, strict=True):
        for layer in panel.layers:
            if isinstance(layer, Points) and layer.names is not None:
                places = area.in_data.transform(np.column_stack([layer.x, layer.y]))
                discs += [
                    f'<circle cx="{x:.1f}" cy="{height - y:.1f}" r="4"><title>{escape(str(name))}</title></circle>'
                    for (x, y), name in zip(places, layer.names, strict=True)
                    if area.box.contains(x, y)
                ]
    if not discs or len(discs) > _MOST_HOVER_NAMES:
        return ""
    return f'<g class="names" fill="none" pointer-events="all">{"".join(discs)}</g>'
