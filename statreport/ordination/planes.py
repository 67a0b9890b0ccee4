"""Which pairs of dimensions are drawn. It imports nothing heavy, because option models use it."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, TypeAlias

from pydantic import AfterValidator

from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.options import Help, Names

_PLANE = re.compile(r"\s*([1-9]\d{0,4})\s*[x×X]\s*([1-9]\d{0,4})\s*")
_DRAWN_BY_DEFAULT = 3


def _pair(text: str) -> tuple[int, int]:
    found = _PLANE.fullmatch(text)
    if not found or found[1] == found[2]:
        raise ValueError(text)
    return int(found[1]) - 1, int(found[2]) - 1


def _checked(planes: Sequence[str]) -> Sequence[str]:
    for plane in planes:
        _pair(plane)
    return planes


Planes: TypeAlias = Annotated[
    Names,
    AfterValidator(_checked),
    Help(
        _("Planes"),
        _("The pairs of dimensions to draw; by default all pairs among the first three."),
        example="1x2,1x3",
    ),
]


def chosen_planes(planes: Sequence[str], retained: int, available: int) -> list[tuple[int, int]]:
    """Pairs of indices from 0. A second dimension, where there is one, is drawn even if it isn't retained."""
    pairs = [_pair(plane) for plane in planes]
    for plane, pair in zip(planes, pairs, strict=True):
        if max(pair) >= available:
            message = _(
                "The plane {plane} can't be drawn: give dimensions from 1 to {count}.", plane=plane, count=available
            )
            raise StatreportError(message, "planes")
    return pairs or list(combinations(range(min(max(retained, 2), _DRAWN_BY_DEFAULT, available)), 2))


def plane_name(pair: tuple[int, int]) -> str:
    return f"( {pair[0] + 1} x {pair[1] + 1} )"
