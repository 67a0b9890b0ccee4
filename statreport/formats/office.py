"""What Word and Excel files share: a ZIP of XML parts that point at each other.

The XML is written directly. The usual libraries are many times slower, and round numbers to 16 digits.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from posixpath import relpath, split
from typing import Any, BinaryIO
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from isal import isal_zlib

from statreport.core.document import Document
from statreport.core.handoff import Promise, hand_off
from statreport.core.language import current_code
from statreport.formats.environment import built_in_pages

PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_CORE_RELATION = "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_HOST = r"\w[\w-]{0,62}(?:\.\w[\w-]{0,62})*"
_ADDRESS = re.compile(
    rf"(?P<start>(?:https?://|mailto:[\w.+-]+@){_HOST}(?::(?P<port>\d{{1,5}}))?)(?P<rest>[/?#]\S*)?", re.IGNORECASE
)
_LAST_PORT = 65535
_BATCH_BYTES = 8 * 2**20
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
    """Collects the parts. A part's pieces may be a generator, which runs only when its turn to be written comes."""

    main: str  # the part that all others hang from
    family: str
    parts: dict[str, Iterable[str] | bytes] = field(default_factory=dict)
    types: dict[str, str] = field(default_factory=dict)
    relations: list[tuple[str, str, bool]] = field(default_factory=list)

    def add(self, name: str, kind: str, pieces: Iterable[str]) -> str:
        """Add an XML part, and return the id by which the main part refers to it."""
        self.parts[name] = pieces
        self.types[name] = f"application/vnd.openxmlformats-officedocument.{self.family}.{kind}+xml"
        return "" if name == self.main else self._relate(name, kind)

    def add_picture(self, name: str, media_type: str, content: bytes) -> str:
        self.parts[name], self.types[name] = content, media_type
        return self._relate(name, "image")

    def add_link(self, url: str) -> str | None:
        """None for an address that Word can't parse, and for which it would call the whole file damaged."""
        if not (found := _ADDRESS.fullmatch(url)) or int(found["port"] or 0) > _LAST_PORT:
            return None
        path, sign, fragment = re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", found["rest"] or "").partition("#")
        rest = sign.join(quote(part, "%/?:@!$&'()*+,;=") for part in (path, fragment))
        self.relations.append((f"{_RELATIONS}/hyperlink", found["start"] + rest, True))
        return f"rId{len(self.relations)}"

    def _relate(self, name: str, kind: str) -> str:
        self.relations.append((f"{_RELATIONS}/{kind}", relpath(f"/{name}", f"/{split(self.main)[0]}"), False))
        return f"rId{len(self.relations)}"


@contextmanager
def package(file: BinaryIO, document: Document, main: str, family: str) -> Iterator[Package]:
    core = "docProps/core.xml"
    made = Package(main, family, types={core: "application/vnd.openxmlformats-package.core-properties+xml"})
    yield made
    roots = [(f"{_RELATIONS}/officeDocument", main, False), (_CORE_RELATION, core, False)]
    # Upload forms and `file` tell an Office file from any other ZIP by its first three members.
    parts: dict[str, Iterable[str] | bytes] = {
        "[Content_Types].xml": [rendered("types.xml", types=made.types)],
        "_rels/.rels": [rendered("relations.xml", relations=roots)],
        main: made.parts[main],
        "{}/_rels/{}.rels".format(*split(main)): [rendered("relations.xml", relations=made.relations)],
        **made.parts,
        core: [rendered("core.xml", document=document)],
    }
    with ZipFile(file, "w") as archive:
        for name, content in parts.items():
            if isinstance(content, bytes):
                archive.writestr(_entry(name, ZIP_STORED), content)
            else:
                _write_xml(archive, name, content)


def _write_xml(archive: ZipFile, name: str, pieces: Iterable[str]) -> None:
    with archive.open(_entry(name, ZIP_DEFLATED), "w") as part:
        # Three times as quick as zlib. Its level 1 now and then gives other bytes for the same input.
        # zipfile has no public way to choose a compressor, and would keep its own if this name changed.
        part._compressor = isal_zlib.compressobj(0, wbits=-isal_zlib.MAX_WBITS)  # type: ignore[attr-defined]
        compressed: Promise[int] = int
        try:
            for batch in _batches(pieces):  # a helper may compress one while the next is being made
                compressed()
                compressed = hand_off("background", part.write, batch)
        finally:
            compressed()


def _batches(pieces: Iterable[str]) -> Iterator[bytes]:
    """Large ones, because a helper has to wait its turn in Python several times for each."""
    batch, size = [], 0
    for piece in pieces:
        batch.append(piece.encode())
        if (size := size + len(piece)) > _BATCH_BYTES:
            yield b"".join(batch)
            batch, size = [], 0
    yield b"".join(batch)


def _entry(name: str, compression: int) -> ZipInfo:
    """Dated 1980 and from no particular system, so that the same report gives the same bytes."""
    entry = ZipInfo(name)
    entry.compress_type, entry.create_system = compression, 0
    return entry
