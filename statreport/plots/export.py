"""A picture as the bytes of a file."""

import re
import struct
from html import escape
from io import BytesIO
from typing import Literal, TypeAlias

import numpy as np
from isal import isal_zlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from statreport.core.chart import Chart, Picture, Points
from statreport.plots.canvas import Area, report_style
from statreport.plots.drawing import draw_chart, draw_formula

PictureFormat: TypeAlias = Literal["svg", "svg-with-names", "png", "pdf"]

# No dates, so that the same input gives the same file.
_METADATA = {
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    "pdf": dict.fromkeys(["CreationDate", "Creator", "Producer"]),
}
_MOST_HOVER_NAMES = 3000
_PNG_DPI = 300


def export(picture: Picture, form: PictureFormat) -> bytes:
    suffix = form.partition("-")[0]
    file = BytesIO()
    with report_style():
        figure, areas = draw_chart(picture) if isinstance(picture, Chart) else (draw_formula(picture), [])
        if form == "png":
            return _png(figure)
        figure.savefig(file, format=suffix, dpi=72, metadata=_METADATA[suffix])
    if form == "pdf":
        return file.getvalue()
    svg = _tidied(file.getvalue().decode())
    if form == "svg-with-names" and isinstance(picture, Chart):
        svg = svg.removesuffix("</svg>") + _hover_names(picture, areas, figure.bbox.height) + "</svg>"
    return svg.encode()


def _png(figure: Figure) -> bytes:
    """Pillow would take as long as the drawing, in trying filters that gain nothing on flat colours."""

    def chunk(kind: bytes, content: bytes) -> bytes:
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", isal_zlib.crc32(kind + content))

    figure.set_dpi(_PNG_DPI)
    pixels, (width, height) = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    rows = np.pad(np.frombuffer(pixels, np.uint8).reshape(height, -1), ((0, 0), (1, 0)))  # each begins with filter 0
    per_metre = round(_PNG_DPI / 0.0254)
    header = chunk(b"IHDR", struct.pack(">IIBBxxx", width, height, 8, 6))  # 8 bits each of red, green, blue and alpha
    resolution = chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1))
    image = chunk(b"IDAT", isal_zlib.compress(rows.data, 0))  # level 1 doesn't always give the same bytes
    return b"\x89PNG\r\n\x1a\n" + header + resolution + image + chunk(b"IEND", b"")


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
