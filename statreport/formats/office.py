"""What Word and Excel files share: a ZIP of XML parts that point at each other.

The XML is written directly. The usual libraries are many times slower, and round numbers to 16 digits.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from posixpath import relpath, split
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from statreport.core.document import Document
from statreport.core.handoff import Promise, hand_off
from statreport.core.language import current_code
from statreport.formats.environment import built_in_pages

PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_CORE_RELATION = "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TAGS = {"en": "en-GB", "cs": "cs-CZ", "pl": "pl-PL"}


def escaped(text: object) -> str:
    """Text for an element or an attribute."""
    plain = str(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    return _NOT_IN_XML.sub(" ", plain)


def rendered(template: str, **values: Any) -> str:
    language = _TAGS.get(current_code(), current_code())
    xml = built_in_pages().get_template(f"office/{template}").render(language=language, **values)
    return PROLOGUE + _NOT_IN_XML.sub(" ", xml)


@dataclass
class Package:
    archive: ZipFile
    main: str  # the part that all others hang from
    family: str
    types: dict[str, str] = field(default_factory=dict)
    relations: list[tuple[str, str, bool]] = field(default_factory=list)

    def add(self, name: str, kind: str, pieces: Iterable[str]) -> str:
        """Write an XML part, and return the id by which the main part refers to it."""
        self.types[name] = f"application/vnd.openxmlformats-officedocument.{self.family}.{kind}+xml"
        self.write(name, pieces)
        return "" if name == self.main else self._relate(name, kind)

    def add_picture(self, name: str, media_type: str, content: bytes) -> str:
        self.types[name] = media_type
        self.archive.writestr(_entry(name, ZIP_STORED), content)
        return self._relate(name, "image")

    def add_link(self, url: str) -> str:
        self.relations.append((f"{_RELATIONS}/hyperlink", url, True))
        return f"rId{len(self.relations)}"

    def write(self, name: str, pieces: Iterable[str]) -> None:
        with self.archive.open(_entry(name, ZIP_DEFLATED), "w") as part:
            compressed: Promise[int] = int
            try:
                for piece in pieces:  # a helper may compress one while the next is being made
                    compressed()
                    compressed = hand_off("background", part.write, piece.encode())
            finally:
                compressed()

    def _relate(self, name: str, kind: str) -> str:
        self.relations.append((f"{_RELATIONS}/{kind}", relpath(f"/{name}", f"/{split(self.main)[0]}"), False))
        return f"rId{len(self.relations)}"


@contextmanager
def package(file: BinaryIO, document: Document, main: str, family: str) -> Iterator[Package]:
    with ZipFile(file, "w") as archive:
        made = Package(archive, main, family)
        core = "docProps/core.xml"
        roots = [(f"{_RELATIONS}/officeDocument", main, False), (_CORE_RELATION, core, False)]
        made.write("_rels/.rels", [rendered("relations.xml", relations=roots)])
        yield made
        made.types[core] = "application/vnd.openxmlformats-package.core-properties+xml"
        made.write(core, [rendered("core.xml", document=document)])
        made.write("{}/_rels/{}.rels".format(*split(main)), [rendered("relations.xml", relations=made.relations)])
        made.write("[Content_Types].xml", [rendered("types.xml", types=made.types)])


def _entry(name: str, compression: int) -> ZipInfo:
    """Dated 1980 and from no particular system, so that the same report gives the same bytes."""
    entry = ZipInfo(name)
    entry.compress_type, entry.create_system = compression, 0
    entry._compresslevel = 1  # type: ignore[attr-defined]  # public only from Python 3.13; higher levels gain little
    return entry
