"""Pictures that are collected only when their paragraph is written, so that drawing and writing overlap."""

import re
from base64 import b64decode

from markupsafe import Markup

from statreport.core.chart import Picture
from statreport.core.language import Text, _
from statreport.core.progress import advance
from statreport.formats.pictures import Pictures
from statreport.plots.painter import Promise, paint

_DATA_URL = re.compile(r"data:image/(?:png|jpeg);base64,")


class Bitmaps(Pictures):
    def __init__(self) -> None:
        super().__init__("bitmap")
        self._sources: dict[object, str] = {}
        self._promises: dict[str, Promise] = {}
        self._collected = 0

    def _mark(self, key: object, picture: Picture, description: Text) -> Markup:
        if key not in self._sources:
            self._sources[key] = f"picture:{len(self._sources)}"
            self._promises[self._sources[key]] = paint(picture, "png")
        return Markup('<img src="{}" alt="{}">').format(self._sources[key], description)

    def content(self, source: str) -> bytes:
        """What an `<img>` shows. Nothing is ever fetched: a file or a URL gives no bytes."""
        if source in self._promises:
            content = self._promises[source]()
            self._collected += 1
            advance(_("Drawing figures"), self._collected / len(self._promises))
            return content
        try:
            return b64decode(source[found.end() :]) if (found := _DATA_URL.match(source)) else b""
        except ValueError:
            return b""
