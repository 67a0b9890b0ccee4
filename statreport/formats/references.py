"""The works that a report may cite, which templates/references.toml lists."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup, escape

from statreport.core.language import Text, joined, listed
from statreport.core.resources import TEMPLATES


@dataclass(frozen=True, order=True)
class Work:
    entry: str  # "Surname, I., & Other, J. (1965). Title. *Journal*, 30, 179–185."

    @property
    def year(self) -> str:
        return self.entry.partition(" (")[2][:4]

    @property
    def short(self) -> Text:
        """ "Surname and Other 1965"."""
        authors = self.entry.partition(" (")[0]
        surnames = re.findall(r"([^\s,&][^,]+), (?:\w\.[ -]?)+", authors)
        return joined([listed(surnames) if len(surnames) < 3 else f"{surnames[0]} et al.", self.year])

    def __html__(self) -> Markup:
        return Markup(re.sub(r"\*(.*?)\*", r"<i>\1</i>", str(escape(self.entry))))


@cache
def works() -> dict[str, Work]:
    entries = tomllib.loads((TEMPLATES / "references.toml").read_text("utf-8"))
    return {key: Work(entry) for key, entry in entries.items()}
