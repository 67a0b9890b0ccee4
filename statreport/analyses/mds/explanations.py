"""The formulas of multidimensional scaling, each with one value worked out."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.mds.compute import Configuration
from statreport.core.chart import Formula
from statreport.core.language import _, joined
from statreport.core.presentation import Explanation, Explanations, named
from statreport.core.worked import squares


def configuration(result: Configuration) -> Iterator[Explanation]:
    eigenvalue, start = result.spectrum[0], result.classical.points[:, 0]
    value = start[0] * np.copysign(1, start @ result.points[:, 0])
    worked = _(
        "For the point {name} and the first dimension: {entry:.5f} · √{eigenvalue:.8g} = {value:.6g}.",
        name=str(result.dataset.cases[0]),
        entry=value / np.sqrt(eigenvalue),
        eigenvalue=eigenvalue,
        value=value,
    )
    if result.is_nonmetric:
        worked = joined([worked, _("The nonmetric method starts there, and moves the points while the stress falls.")])
    yield Explanation(
        _(
            "Classical scaling centres the squared distances δ² by rows and columns, and decomposes the result B. "
            "A coordinate is an entry of an eigenvector times the root of its eigenvalue."
        ),
        Formula(
            r"b_{ij} = -\frac{1}{2} \left(\delta_{ij}^2 - \overline{\delta^2}_{i} - \overline{\delta^2}_{j} + "
            r"\overline{\delta^2}\right) \qquad x_{ik} = v_{ik} \sqrt{\lambda_k}"
        ),
        worked,
    )


def fit(result: Configuration) -> Iterator[Explanation]:
    first, second = result.pair(0)
    yield Explanation(
        _("A distance in the map is the straight line between two points."),
        Formula(r"d_{ij} = \sqrt{\sum_k (x_{ik} - x_{jk})^2}"),
        _(
            "For the objects {first} and {second}: √({terms}) = {mapped:.4g}, against the given {given:.4g}.",
            first=first,
            second=second,
            terms=squares(np.abs(result.points[0] - result.points[1])),
            mapped=result.mapped[0],
            given=result.objects.given[0],
        ),
    )
    if result.is_nonmetric:
        step = _("Stress compares the map's distances with the disparities: the nearest values in the given order.")
        formula = r"S = \sqrt{\sum_{i<j} (d_{ij} - \hat{d}_{ij})^2 \;/\; \sum_{i<j} d_{ij}^2}"
    else:
        step = _("Stress compares the map's distances with the given ones.")
        formula = r"S = \sqrt{\sum_{i<j} (d_{ij} - \delta_{ij})^2 \;/\; \sum_{i<j} \delta_{ij}^2}"
    errors, size = result.stress_parts
    worked = _("Here √({errors:.9g} / {size:.9g}) = {stress:.5f}.", errors=errors, size=size, stress=result.stress)
    yield Explanation(step, Formula(formula), worked)


EXPLANATIONS: Explanations[Configuration] = named(fit, map=configuration)
