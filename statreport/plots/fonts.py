"""The computer's own fonts, for letters that the report's typeface lacks. PDF engines and browsers use them too."""

from functools import cache
from pathlib import Path

import matplotlib
from matplotlib import ft2font
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from statreport.core.typeface import FAMILY, font_file, foreign_letters

RUNS_RIGHT_TO_LEFT = matplotlib.__version_info__ >= (3, 11)


@cache
def _installed() -> dict[str, frozenset[int]]:
    """The letters of each family, plain sans-serif families first."""
    own = Path(matplotlib.get_data_path()), font_file().parent
    entries = [entry for entry in fontManager.ttflist if not any(map(Path(entry.fname).is_relative_to, own))]
    entries.sort(key=lambda e: ("Sans" not in e.name, len(e.name), e.name, e.style != "normal", e.weight != 400))
    families: dict[str, frozenset[int]] = {}
    for entry in entries:
        if entry.name not in families and "Last" not in entry.name:  # "Last Resort" has a box for every letter
            try:
                families[entry.name] = frozenset(ft2font.FT2Font(entry.fname).get_charmap())
            except (OSError, RuntimeError):  # removed since matplotlib listed it
                continue
    return families


@cache
def family_with(letter: str) -> str | None:
    return next((family for family, letters in _installed().items() if ord(letter) in letters), None)


@cache
def _register_own() -> None:
    """matplotlib mixes fonts in one text only if it knows them all by name."""
    fontManager.addfont(font_file())
    fontManager.addfont(font_file(bold=True))


def add_fallbacks(figure: Figure) -> None:
    # A search of the whole figure would make matplotlib build the ticks of axes that are switched off.
    parts: list[Artist] = [*figure.texts, *figure.legends]
    for axes in figure.axes:
        parts += [axes] if axes.axison else axes.texts
    for text in (text for part in parts for text in part.findobj(Text)):
        if families := sorted({family_with(letter) or "" for letter in foreign_letters(text.get_text())} - {""}):
            _register_own()
            font = text.get_fontproperties().copy()
            font.set_file(None)
            font.set_family([FAMILY, *families])
            text.set_fontproperties(font)
