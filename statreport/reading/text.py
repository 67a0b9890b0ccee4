"""Bytes of a text file -> lines -> cells. Libraries find the encoding and the separator."""

import codecs
import csv
import re
from collections.abc import Iterator
from functools import partial
from io import SEEK_CUR, StringIO, TextIOWrapper
from itertools import filterfalse, islice
from typing import IO, AnyStr

from statreport.core import sniffing
from statreport.core.data_options import DataOptions
from statreport.core.dataset import Origin
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.handoff import hand_off
from statreport.core.language import Choices, Message, _, advice
from statreport.reading import limits
from statreport.reading.cells import Cells
from statreport.reading.file import File, damaged

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*_UNICODE, "cp1250", "iso8859-2", "cp1252")
_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[^\w\r\n]*?(?=\r|\n|$)', re.IGNORECASE)
_SNIFFED_CHARACTERS, _SNIFFED_LINES = 16_000, 100
_RUN_LINES = 200
_QUOTED_LINES = 500  # the most that one cell is believed to hold


@frozen
class Dialect:
    encoding: str
    separator: str
    quote: str = '"'

    @property
    def origin(self) -> Origin:
        return Origin(encoding=self.encoding, separator=self.separator)


def checked_encoding(name: str) -> str:
    try:
        b"".decode(name) + "a".encode(name).decode(name)
    except (LookupError, ValueError):
        message = _("There is no encoding '{name}'. Usual ones are utf-8, cp1250 and iso8859-2.", name=name)
        raise StatreportError(message, "encoding") from None
    return codecs.lookup(name).name


def wrong_encoding(file: File, encoding: str) -> StatreportError:
    message = _(
        "The text in the file '{name}' is not in the encoding {encoding}. "
        "Give the right one with {--encoding}, such as cp1250 or utf-8.",
        name=file.name,
        encoding=encoding,
    )
    return StatreportError(message, "encoding")


def find_encoding(file: File, options: DataOptions) -> str:
    if options.encoding is not None:
        return checked_encoding(options.encoding)
    length = file.size if file.size <= limits.WHOLE_TEXT_BYTES else 2 * limits.HEAD_BYTES
    with file.open() as stream:  # the encodings differ only where the text is not plain ASCII
        stretches = islice(iter(lambda: stream.read(length), b""), limits.ENCODING_BYTES // length)
        sample = next(filterfalse(bytes.isascii, stretches), None) or file.read(length)
    if (found := detected_encoding(sample)) is None:
        raise damaged(file.name)
    return found


def detected_encoding(sample: bytes) -> str | None:
    # A lone "č" is a letter in Cyrillic too, but a Cyrillic word has no ASCII letters.
    candidates = (*_ENCODINGS, "cp1251") if re.search(rb"[\xc0-\xff]{3}", sample) else _ENCODINGS
    found = hand_off("sniffing", sniffing.encoding_of, sample, candidates)()
    return found and codecs.lookup("utf-8" if found == "ascii" else found).name


def encoding_note(encoding: str, options: DataOptions) -> list[Message]:
    """Unicode shows itself; a code page can only be guessed."""
    if options.encoding is not None or encoding.startswith("utf"):
        return []
    guess = _(
        "The text was read in the encoding {name}. If letters look wrong, give {--encoding}.",
        name=Choices("encoding", (encoding,)),
    )
    return [advice(guess)]


def find_dialect(file: File, head: str, encoding: str, options: DataOptions) -> tuple[Dialect, str]:
    """The dialect, and the text with Excel's `sep=` line blanked, so that the rows keep their numbers."""
    if declared := _SEPARATOR_LINE.match(head):
        head = head[declared.end() :]
    if options.separator is not None:
        separator = _SEPARATORS.get(options.separator.lower(), options.separator)
        if len(separator) != 1 or separator.isalnum() or separator in '"\r\n\0':
            message = _("'{text}' is not a separator. Give one sign, tab or space.", text=options.separator)
            raise StatreportError(message, "separator")
        return Dialect(encoding, separator), head
    if declared and declared[1] != '"':
        return Dialect(encoding, declared[1]), head
    sample = head[:_SNIFFED_CHARACTERS]
    if len(head) > len(sample):
        # A line that is cut between quotes can't be parsed, so a long one is cut after a closing quote.
        quotes = sample.count('"')
        sample = sample.rpartition("\n")[0] or (sample.rsplit('"', 1)[0][:-1] if quotes % 2 else sample)
    if '"' not in sample:  # a quoted cell may span lines
        sample = "\n".join(sample.split("\n")[:_SNIFFED_LINES])
    # Padding is no part of any field, and would count as so many separators.
    sample = re.sub(r"(?m)^ +| +(?= |\r|$)", "", sample).strip("\r\n")
    # Eurostat's TSV files join several codes with commas in their first column.
    delimiters = ";\t|" if file.name.lower().endswith(".tsv") else ";\t,| "
    # Where one sign parts the names and comes as often in every line, spaces only part the words of answers.
    parting = re.match(r".*?[^\W\d]\W?([;,\t])", sample)
    if parting and len({line.count(parting[1]) for line in sample.splitlines()}) == 1:
        delimiters = delimiters.strip(" ")
    found = hand_off("sniffing", sniffing.dialect_of, sample, delimiters)() if sample else None
    if found is None:
        raise unknown_separator()
    # A single column has no separator; the tab stands in, since it splits neither names nor numbers.
    return Dialect(encoding, found[0] or "\t", found[1] or '"'), head


def unknown_separator() -> StatreportError:
    message = _(
        "It isn't clear what separates the columns. Give {--separator} with one of: semicolon, comma, tab, space."
    )
    return StatreportError(message, "separator")


def split_cells(text: str, dialect: Dialect, first_row: int = 1, width: int = 0) -> Cells:
    lines = StringIO(text, newline=None).readlines()
    if dialect.separator == " ":
        lines = [line.replace("\t", " ").strip(" \n").removeprefix("# ") + "\n" for line in lines]
    reader = partial(csv.reader, lines, delimiter=dialect.separator, quotechar=dialect.quote, skipinitialspace=True)
    rows: list[list[str]] = []
    try:
        rows.extend(reader())
        if len(rows) < len(lines):  # a cell spans lines, or a stray quotation mark has swallowed rows
            rows.clear()
            rows.extend(reader(strict=True))
    except csv.Error:
        message = _(
            "Row {row} has a quotation mark that is never closed, or a field of impossible length. "
            "Correct it in the file.",
            row=first_row + len(rows),
        )
        raise StatreportError(message) from None
    return Cells.of_rows(rows, first_row, width=width)


def chunks(file: File, encoding: str, head_lines: int = 0) -> Iterator[tuple[bytes, float]]:
    """The text as UTF-8, in runs of whole rows, each with the share of the file that has been read.

    A small file is one run. The first run of a large one is short, since it is looked at cell by cell.
    """
    with file.open() as stream:
        try:
            has_line_feeds = stream.readline(limits.LINE_BYTES).endswith(b"\n")
            stream.seek(0)
            if encoding in ("utf-8", "utf-8-sig") and has_line_feeds:
                runs = _runs(stream, b"\n", b'"', file.size, head_lines)
            else:
                decoded = TextIOWrapper(stream, encoding, newline=None)
                runs = (run.encode() for run in _runs(decoded, "\n", '"', file.size, head_lines))
            current = next(runs)
            for following in runs:
                if stream.tell() >= file.size and len(current) >= limits.PIECE_BYTES:
                    current += following  # the last run must hold the totals and all the footnotes
                    continue
                yield current, max(stream.tell() - len(following), 1) / (file.size + 1)
                current = following
            yield current, 1.0
        except UnicodeError:
            raise wrong_encoding(file, encoding) from None


def decoded(run: bytes, file: File) -> str:
    try:
        text = run.decode("utf-8-sig").rstrip("\x1a")  # DOS programs end a file with Ctrl-Z
    except UnicodeError:
        raise wrong_encoding(file, "utf-8") from None
    if "\0" in text:
        raise damaged(file.name)
    return text


def _runs(stream: IO[AnyStr], newline: AnyStr, quote: AnyStr, size: int, head_lines: int) -> Iterator[AnyStr]:
    if size <= limits.WHOLE_TEXT_BYTES:
        yield stream.read()
        return
    nothing: AnyStr = newline[:0]

    def line() -> AnyStr:
        found = stream.readline(limits.LINE_BYTES)
        if len(found) == limits.LINE_BYTES:
            message = _(
                "The file has a line longer than {limit} MB. Check that it is a table with one case on a line.",
                limit=limits.LINE_BYTES // limits.MEGABYTE,
            )
            raise StatreportError(message)
        return found

    def run(length: int, before: AnyStr) -> AnyStr:
        """Up to the end of a row, which a line break between quotes is not."""
        if isinstance(stream, TextIOWrapper):
            parts = [before + stream.read(length) + line()]
        else:  # looking ahead for the line's end saves copying the run
            start = stream.tell()
            end = stream.seek(length, SEEK_CUR) + len(line())
            parts = [before + stream.read(end - stream.seek(start))]
        is_open = quote in parts[0] and parts[0].count(quote) % 2 == 1
        while is_open and len(parts) < _QUOTED_LINES and (more := line()):
            parts.append(more)
            is_open ^= more.count(quote) % 2 == 1
        return nothing.join(parts)

    lines: list[AnyStr] = list(islice(iter(line, nothing), head_lines + 2))
    yield run(limits.HEAD_BYTES, nothing.join(lines))
    # Polars pays for each column of each run, so a wide table gets longer runs.
    length = min(max(limits.PIECE_BYTES, _RUN_LINES * max(map(len, lines))), 4 * limits.PIECE_BYTES)
    while found := run(length, nothing):
        yield found
