"""Looks names up in `words.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from statreport.core.arrays import Booleans

_SIGNS = {"σ": "sum", "∑": "sum", "ø": "mean", "⌀": "mean", "λ": "lambda", "всего": "vsego", "итого": "itogo"}
_WORD = re.compile(r"[^\W_]+|[∑⌀]").findall
_LONGEST = 200
ENTRIES: dict[str, str] = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


@cache
def pattern(entry: str) -> re.Pattern[str]:
    alternatives = ENTRIES[entry].replace("\n", "|")
    return re.compile(re.sub(r"<(\w+)>", lambda inner: f"(?:{pattern(inner[1]).pattern})", alternatives))


def folded(text: str) -> str:
    """Lower case without diacritics, to compare a name with known words."""
    return unicodedata.normalize("NFKD", text.lower().replace("ł", "l")).encode("ascii", "ignore").decode()


@lru_cache(1 << 13)
def plain_words(text: str) -> str:
    """Only the words and numbers, folded, and parted by single spaces."""
    words = _WORD(text[:_LONGEST].lower())
    return " ".join(words if text.isascii() else (_SIGNS.get(word) or folded(word) or word for word in words))


def is_called(name: str, entry: str) -> bool:
    return bool(pattern(entry).fullmatch(plain_words(name)))


def matching(plain: Sequence[str], entry: str) -> Booleans:
    """For names that are plain already."""
    found = set(filter(pattern(entry).fullmatch, set(plain)))
    return np.array([name in found for name in plain], dtype=bool)


def frequency(name: str) -> int | None:
    """From 0, never, upwards."""
    plain, lines = plain_words(name), ENTRIES["frequencies"].splitlines()
    return next((at for at, line in enumerate(lines) if re.fullmatch(line, plain)), None)
