"""A polychoric matrix that can be factored, and what had to be done to it."""

import numpy as np
from numpy.typing import NDArray

from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _, ngettext
from statreport.numerics.alpha import MOST_POINTS
from statreport.numerics.moments import correlation_of
from statreport.numerics.polychoric import polychoric

MOST_ITEMS = 200
_LEAST_EIGENVALUE = 0.01  # of a smoothed matrix
_UNBOUNDED = 0.99


def correlations(data: Dataset) -> tuple[Floats, float, tuple[Message, ...]]:
    """The matrix, its `efficiency`, and notes."""
    found, notes = polychoric(_codes(data)), []
    matrix = found.matrix
    if len(pairs := np.argwhere(np.triu(np.abs(matrix), 1) > _UNBOUNDED)):
        first, second = data.variables[pairs[0]]
        note = ngettext(
            "The polychoric correlation of {first} and {second} is nearly ±1, which empty cells can cause.",
            "Several polychoric correlations, such as that of {first} and {second}, are nearly ±1, which empty "
            "cells can cause.",
            len(pairs),
        )
        notes.append(note.filled(first=first, second=second))
    values, vectors = np.linalg.eigh(matrix)
    if values[0] <= 0:
        matrix = correlation_of((vectors * values.clip(_LEAST_EIGENVALUE)) @ vectors.T)
        notes.append(
            _(
                "The polychoric matrix had a negative eigenvalue, so it was smoothed. No correlation changed by more "
                "than {change:.3f}.",
                change=np.ceil(1000 * np.abs(matrix - found.matrix).max()) / 1000,
            )
        )
    return matrix, found.efficiency, tuple(notes)


def _codes(data: Dataset) -> NDArray[np.int8]:
    if data.p > MOST_ITEMS:
        message = _(
            "Polychoric correlations take at most {limit} variables. Choose them with {--variables}.", limit=MOST_ITEMS
        )
        raise NotComputableError(message, "correlation")
    codes = np.empty(data.matrix.shape, np.int8, order="F")
    for place, (name, column) in enumerate(data.values.items()):
        codes[:, place], answers = column.factorize(sort=True)
        if len(answers) > MOST_POINTS:
            message = _(
                "Polychoric correlations are for ratings with at most {limit} different values, and the variable "
                "{name} has {count}. Leave it out with {--exclude}, or use {--correlation spearman}.",
                limit=MOST_POINTS,
                name=name,
                count=len(answers),
            )
            raise NotComputableError(message, "correlation")
    return codes
