"""What independent variables would give `mca` and `famd`.

`freedoms` holds each variable's number of dimensions: 1 for a number, and one less than its categories for any other.
"""

import numpy as np
from scipy import special

from statreport.core.arrays import Integers


def pairs_test(chi2: float, freedoms: Integers, n: int) -> dict[str, float]:
    """For the χ² of all pairs of variables added up. If all are independent, so are the pairs' statistics."""
    df = int(freedoms.sum() ** 2 - freedoms @ freedoms) // 2
    # Dividing by n / (n - 1) gives the statistic the mean df in a small sample too, however many pairs add up.
    return {"chi2": chi2, "df": df, "p": float(special.chdtrc(df, chi2 * (n - 1) / n)), "n": n}


def largest_eigenvalue(freedoms: Integers, n: int, taken: int) -> float:
    """As a multiple of the average one, when so many dimensions are taken: the edge of the Marchenko–Pastur law.

    A variable's categories can't correlate with each other by chance, so such pairs don't count.
    """
    free = (freedoms.sum() - taken) * (1 - freedoms @ freedoms / freedoms.sum() ** 2)
    return float(1 + np.sqrt(free / n)) ** 2
