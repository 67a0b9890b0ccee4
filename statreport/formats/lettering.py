"""Tells the user which names a PDF, or a figure saved as a picture, can't print as they are written."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from unicodedata import bidirectional

from statreport.core.chart import Chart, Labels, Texts
from statreport.core.language import Message, Text, _, listed
from statreport.core.typeface import foreign_letters

_EXAMPLES = 3
_NOT_TEXT = re.compile(r"<style.*?</style>|<[^>]*>", re.DOTALL)


def words_of(html: str) -> list[str]:
    return unescape(_NOT_TEXT.sub(" ", html)).split()


def _texts_of(charts: Iterable[Chart]) -> list[str]:
    texts: list[Text] = []
    for chart in charts:
        texts += chart.title
        for panel in chart.panels:
            texts += [panel.title, panel.x.label, panel.y.label, *(panel.x.names or ()), *(panel.y.names or ())]
            for layer in panel.layers:
                texts += layer.texts if isinstance(layer, Labels | Texts) else [getattr(layer, "legend", None) or ""]
    return list(map(str, texts))


def remarks(charts: Iterable[Chart], words: Iterable[str] = ()) -> Iterator[Message]:
    """`words` are those of a PDF, whose engine sets the figures' texts too. Without them, matplotlib does."""
    drawn, typeset = _texts_of(charts), list(words)
    foreign = foreign_letters("".join(drawn + typeset))
    if not foreign:
        return
    from statreport.plots import fonts

    lacking = {letter for letter in foreign if not fonts.family_with(letter)}
    if lacking:
        yield _(
            "No font on this computer has the letters of {names}, so they are printed as boxes. "
            "Install a font that has them, such as one of the Noto family, or write the report as HTML.",
            names=_holding(lacking, drawn + typeset),
        )
    leftward = {letter for letter in foreign.intersection("".join(drawn)) if bidirectional(letter) in ("R", "AL")}
    if leftward and not (typeset or fonts.RUNS_RIGHT_TO_LEFT):
        yield _(
            "The figures can't run {names} from right to left, so the letters stand in reverse order. "
            "They are right in HTML and PDF.",
            names=_holding(leftward, drawn),
        )


def _holding(letters: set[str], texts: list[str]) -> Text:
    return listed([text for text in dict.fromkeys(texts) if not letters.isdisjoint(text)], _EXAMPLES)
