"""Looks names up in `words.toml`."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from statreport.core.arrays import Booleans
from statreport.reading.spelling import folded

_SIGNS = {"σ": "sum", "∑": "sum", "ø": "mean", "⌀": "mean", "λ": "lambda", "всего": "vsego", "итого": "itogo"}
_WORD = re.compile(r"[^\W_]+|[∑⌀]").findall
_LONGEST = 200


@cache
def _entries() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


@cache
def _pattern(entry: str) -> re.Pattern[str]:
    alternatives = _entries()[entry].replace("\n", "|")
    return re.compile(re.sub(r"<(\w+)>", lambda inner: f"(?:{_pattern(inner[1]).pattern})", alternatives))


@lru_cache(1 << 13)
def plain_words(text: str) -> str:
    """Only the words and numbers, folded, and parted by single spaces."""
    words = _WORD(text[:_LONGEST].lower())
    return " ".join(words if text.isascii() else (_SIGNS.get(word) or folded(word) or word for word in words))


def is_called(name: str, entry: str) -> bool:
    return bool(_pattern(entry).fullmatch(plain_words(name)))


def matching(plain: Sequence[str], entry: str) -> Booleans:
    """For names that are plain already."""
    return np.fromiter(map(bool, map(_pattern(entry).fullmatch, plain)), bool, len(plain))


def line_of(name: str, entry: str) -> int | None:
    plain = plain_words(name)
    return next((at for at, line in enumerate(_entries()[entry].splitlines()) if re.fullmatch(line, plain)), None)
