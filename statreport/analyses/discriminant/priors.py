"""The groups' prior probabilities, from the option."""

from collections.abc import Sequence

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.core.errors import StatreportError
from statreport.core.language import _, or_in_form

_ROUNDING = 0.02  # three times 0.33 will do


def priors_of(given: Sequence[str], groups: Sequence[str], sizes: Integers) -> Floats:
    words = [item.casefold() for item in given]
    if words in ([], ["proportional"]):
        return np.asarray(sizes / sizes.sum())
    if words == ["equal"]:
        return np.full(len(groups), 1 / len(groups))
    pairs = [item.rpartition("=") for item in given]
    names = [name.strip() for name, _sign, _number in pairs]
    try:
        order = [names.index(group) for group in groups] if any(names) else range(len(groups))
        priors = np.array([float(pairs[at][2]) for at in order])
    except (ValueError, IndexError):
        priors = np.zeros(1)
    if len(given) != len(groups) or not (priors > 0).all() or abs(priors.sum() - 1) > _ROUNDING:
        message = _(
            "{--priors} takes 'equal', or positive numbers with a decimal point that add up to 1, one for each of "
            "the groups {names}.",
            names=list(groups),
        )
        in_form = _(
            "Choose {--priors equal}, or give each of the groups {names} a positive number, as in {name}={example}. "
            "The numbers must add up to 1.",
            names=list(groups),
            name=groups[0],
            example=0.2,
        )
        raise StatreportError(or_in_form(message, in_form), "priors")
    return np.asarray(priors / priors.sum())
