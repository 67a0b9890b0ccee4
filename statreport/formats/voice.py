"""How a message reads in the document: names in italics and by their labels, citations in place, and no advice.

Every message that a template prints passes through the current voice, so no analysis can forget any of this.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import field, fields, is_dataclass, replace
from typing import Any, TypeVar

from markupsafe import Markup, escape

from statreport.core.frozen import frozen
from statreport.core.language import NO_BREAK_SPACE, Citation, Message, Name, Setting, Text, joined
from statreport.core.naming import Naming
from statreport.core.table import Table

Drawn = TypeVar("Drawn")

_SENTENCE_END = re.compile(r"(?<=[.?!]) (?=[{A-ZÀ-ÞČĎĚŁŇŘŚŠŤŮŹŻŽ])(?<!např\. )(?<!np\. )")
_FIELD = re.compile(r"\{([^{}:]+)[^{}]*\}")
_CHART_TEXTS = ("title", "caption", "legend", "label", "names", "texts")


def sentences(template: str) -> list[str]:
    return _SENTENCE_END.split(template)


@frozen
class Voice:
    naming: Naming = field(default_factory=Naming)
    advise: Callable[[Message], object] = lambda _advice: None
    cite: Callable[[Citation, bool], Markup] = lambda _citation, _within_brackets: Markup()

    def html(self, text: object) -> Markup:
        safe = str(escape(self.spoken(text) if isinstance(text, Message) else text))
        safe = re.sub(r"(?<=\d) %", f"{NO_BREAK_SPACE}%", safe)
        return Markup(re.sub(" (=|&lt;) ", rf"{NO_BREAK_SPACE}\1{NO_BREAK_SPACE}", safe))

    def spoken(self, message: Message) -> Message:
        """The message as the document has it, which may be empty. What it drops is handed to `advise`."""
        if message.is_advice:
            self.advise(message)
            return joined([])
        kept, values = [], {}
        for sentence in sentences(message.translated()):
            names = _FIELD.findall(sentence)
            if any(name.startswith("--") or _names_an_option(message.values.get(name)) for name in names):
                self.advise(Message(sentence, message.values))
                continue
            for name in filter(message.values.__contains__, names):
                value = values[name] = self._value(message.values[name])
                if isinstance(value, Name):  # the italics stand for the quotation marks
                    sentence = re.sub(rf"['„](\{{{name}\}})['“”]", r"\1", sentence)
                elif isinstance(value, Message) and not str(value):
                    sentence = re.sub(rf" ?\{{{name}\}}", "", sentence)
            kept.append(sentence.strip(" "))
        text = " ".join(filter(None, kept))
        if text and message.citation:
            bracket = ")" * text.endswith(").")
            stop = bracket + "." * text.endswith(".")
            text = f"{text.removesuffix(stop)}{{cited}}{stop}"
            values["cited"] = self.cite(message.citation, bool(bracket))
        return Message(text, values) if text else joined([])

    def _value(self, value: Any) -> Any:
        if isinstance(value, Message):
            return self.spoken(value)
        if isinstance(value, list | tuple):
            return [self._value(item) for item in value]
        printed = self.naming.get(value) if isinstance(value, str) else None
        return value if printed is None else Name(printed)

    def plain(self, text: Any) -> Any:
        """For a place that has neither italics nor links."""
        if isinstance(text, Message):
            return str(Voice(self.naming, self.advise).spoken(text))
        return (self.naming.get(text) or text) if isinstance(text, str) else text

    def table(self, table: Table) -> Table:
        frame, headers, rows = table.frame, dict(table.headers), dict(table.row_names)
        if self.naming.changes_any:
            columns, index = ({key: self.plain(key) for key in keys} for keys in (frame.columns, _wordy(frame.index)))
            # A column "p" among statistics is no variable, even if the data have one of that name.
            named = sum(isinstance(key, str) and self.naming.get(key) is not None for key in columns)
            headers, rows = (columns if 2 * named >= len(columns) else {}) | headers, index | rows
            frame = frame.copy(deep=False)
            for key in frame.select_dtypes(["object", "string"]):
                frame[key] = frame[key].map(self.plain)
        headers, rows = ({key: self._heading(text) for key, text in each.items()} for each in (headers, rows))
        texts = {name: self.plain(getattr(table, name)) for name in ("title", "corner", "remark")}
        return replace(table, frame=frame, headers=headers, row_names=rows, **texts)

    def _heading(self, text: Text) -> Text:
        return self.spoken(text) if isinstance(text, Message) else text

    def chart(self, part: Drawn) -> Drawn:
        """A chart, or any panel, axis or layer of one."""
        if isinstance(part, list | tuple) and any(map(is_dataclass, part[:1])):
            return [self.chart(item) for item in part]  # type: ignore[return-value]
        if not is_dataclass(part) or isinstance(part, type):
            return part
        changes = {}
        for name, value in ((each.name, getattr(part, each.name)) for each in fields(part)):
            if name not in _CHART_TEXTS:
                changes[name] = self.chart(value)
            elif name != "caption" and value is not None:  # a template prints the caption
                changes[name] = self.plain(value) if isinstance(value, Text) else [*map(self.plain, value)]
        return replace(part, **changes)


def _wordy(index: Any) -> Any:
    return () if index.dtype.kind in "iuf" else index


def _names_an_option(value: object) -> bool:
    return any(isinstance(item, Setting) for item in (value if isinstance(value, list | tuple) else [value]))


_NEUTRAL = Voice()
_current = ContextVar("voice", default=_NEUTRAL)


@contextmanager
def voiced(voice: Voice) -> Iterator[None]:
    token = _current.set(voice)
    try:
        yield
    finally:
        _current.reset(token)


def in_voice(value: object) -> object:
    """Jinja's `finalize`, which sees everything that a template prints."""
    return _current.get().html(value) if isinstance(value, Message) else value
