"""What a report prints for a variable: its label where the file has one, and a short form of a long one."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import field
from itertools import pairwise, takewhile

from statreport.core.dataset import Dataset
from statreport.core.frozen import frozen

LONGEST_NAME = 32  # letters
_SHARED_WORDS = 3  # an opening of so many words that two questions share says nothing about either
_MOST_LEVELS = 200
_ITEM_NUMBER = re.compile(r"([^\W\d]{0,4}\d+[a-z]?(?:[._]\d+)*)[.:)]\s+(.*)", re.DOTALL)


@frozen
class Naming:
    printed: Mapping[str, str] = field(default_factory=dict)  # for every variable and category

    @classmethod
    def of(cls, data: Dataset, renamed: Container[str] = ()) -> "Naming":
        """A name that the user has given wins over the file's label."""
        used = [column for column in data.columns if column.role not in ("left out", "labels")]
        names = [column.name for column in used]
        wanted = [column.name if column.name in renamed else column.label or column.name for column in used]
        printed = {column.name: column.name for column in data.columns}
        for _name, column in data.categories.items():
            levels = column.cat.categories[:_MOST_LEVELS].astype(str)
            printed |= {level: level for level in levels if any(map(str.isalpha, level))}  # "2" may be a case's number
        if data.kind != "distances":
            printed |= zip(names, _distinct(short_forms(wanted), names), strict=True)
        # Messages don't say whether a name is a case's or a variable's, so one that is both is printed as it is.
        if data.kind != "correlations" and data.cases.dtype.kind != "i":
            for name in data.cases[data.cases.isin(list(printed))]:
                printed.pop(name, None)
        return cls(printed)

    def get(self, text: str) -> str | None:
        """None for what is no variable or category. "Use = U1" is a category with its variable."""
        variable, sign, level = text.partition(" = ")
        return self.printed.get(text) or (self.printed[variable] + sign + level if variable in self.printed else None)

    @property
    def changes_any(self) -> bool:
        return any(name != printed for name, printed in self.printed.items())


def level_titles(variable: str, levels: list[str]) -> list[str]:
    """Bare numbers say nothing by themselves, so they become "gear = 3"."""
    return levels if any(map(str.isalpha, "".join(levels))) else [f"{variable} = {level}" for level in levels]


def short_forms(texts: Sequence[str]) -> list[str]:
    """A long text keeps its item number, such as Q7, and the first words that tell it from the other long ones."""
    split = {text: _number_and_words(text) for text in texts if len(text) > LONGEST_NAME}
    shared = dict.fromkeys(split, 0)
    for pair in pairwise(sorted(split, key=lambda text: split[text][1])):
        twins = zip(*(split[text][1] for text in pair), strict=False)
        count = len(list(takewhile(lambda words: words[0] == words[1], twins)))
        shared |= {text: max(shared[text], count) for text in pair if count >= _SHARED_WORDS}
    return [_short(*split[text], shared[text]) if text in split else text for text in texts]


def _number_and_words(text: str) -> tuple[str, list[str]]:
    found = _ITEM_NUMBER.fullmatch(text)
    return (found[1], found[2].split()) if found else ("", text.split())


def _short(number: str, words: list[str], shared: int) -> str:
    if sum(map(str.isalpha, "".join(words[shared:]))) < 3:  # the texts differ in a mere number, or not at all
        if number:
            return number
        shared = max(shared - 1, 0) if words[shared:] else 0
    text = " ".join(words[shared:]).strip("?:.-– ")
    text = text[1:-1] if re.fullmatch(r"\[[^]]+\]", text) else text  # an item of a grid, as Google Forms heads it
    text = f"{number} {text}".strip()
    if len(text) <= LONGEST_NAME:
        return text
    start = text[:LONGEST_NAME]
    return (start.rpartition(" ")[0] if " " in start[LONGEST_NAME // 2 :] else start[:-1]).rstrip(",;:") + "…"


def _distinct(forms: list[str], names: list[str]) -> list[str]:
    """Equal forms get their column's name, or its number where the name is long itself."""
    counts = Counter(forms)
    return [
        form if form == name or (form and counts[form] == 1) else f"{form} ({name if len(name) <= 12 else number})"
        for number, (form, name) in enumerate(zip(forms, names, strict=True), 1)
    ]
