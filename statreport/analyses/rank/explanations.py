"""Each method's formula, worked out for the first case of the ranking."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.rank import scoring
from statreport.analyses.rank.compute import Ranking
from statreport.core.chart import Formula
from statreport.core.language import _
from statreport.core.presentation import Explanation, Explanations, named
from statreport.core.worked import products


def variables(result: Ranking) -> Iterator[Explanation]:
    for name, row in result.screening.dropna(subset="cv").head(1).iterrows():
        yield Explanation(
            _("The coefficient of variation is the standard deviation as a percentage of the mean."),
            Formula(r"V = 100\, \frac{s}{|\bar{x}|}"),
            _(
                "For the variable {name}: 100 · {sd:.5g} / {mean:.5g} = {cv:.2f}%.",
                name=name,
                sd=row["sd"],
                mean=abs(row["mean"]),
                cv=row["cv"],
            ),
        )


def _method(result: Ranking, method: str) -> Explanation:
    measure, row, weights = result.measure(method), result.order[0], result.variables["weight"].to_numpy()
    case = {"case": str(result.dataset.cases[row]), "score": measure.scores[row]}
    if method == "hellwig":
        distances = np.sqrt(measure.sums[0])
        return Explanation(
            _("Hellwig's measure compares a case's distance d from the pattern of best values with a critical one."),
            Formula(
                r"d_i = \sqrt{\sum_j w_j\, (z_{ij} - \max_k\, z_{kj})^2} \qquad m_i = 1 - \frac{d_i}{\bar{d} + 2 s_d}"
            ),
            _(
                "For the case {case}: 1 − {distance:.4f} / {critical:.4f} = {score:.4f}.",
                distance=distances[row],
                critical=scoring.critical_distance(distances),
                **case,
            ),
        )
    if method == "topsis":
        best, worst = (np.sqrt(squares[row]) for squares in measure.sums)
        return Explanation(
            _("TOPSIS compares a case's Euclidean distances from the ideal (d⁺) and from the anti-ideal (d⁻)."),
            Formula(r"v_{ij} = \frac{w_j\, x_{ij}}{\sqrt{\sum_k x_{kj}^2}} \qquad m_i = \frac{d_i^-}{d_i^+ + d_i^-}"),
            _(
                "For the case {case}: {worst:.4f} / ({best:.4f} + {worst:.4f}) = {score:.4f}.",
                best=best,
                worst=worst,
                **case,
            ),
        )
    terms, sums = products(weights, measure.normalized[row]), measure.sums[0]
    if method == "sums":
        return Explanation(
            _("The weighted sum of the standardized values is rescaled to run from 0 to 1."),
            Formula(r"s_i = \sum_j w_j\, z_{ij} \qquad m_i = \frac{s_i - \min s}{\max s - \min s}"),
            _(
                "For the case {case}, s = {terms} = {sum:.4f}. With s from {low:.4f} to {high:.4f}, m = {score:.4f}.",
                terms=terms,
                sum=sums[row],
                low=sums.min(),
                high=sums.max(),
                **case,
            ),
        )
    worked = _("For the case {case}: {terms} = {score:.4f}.", terms=terms, **case)
    if method == "ranks":
        step = _("Each value is replaced by its rank r, the best being the highest, and the ranks are averaged.")
        return Explanation(step, Formula(r"m_i = \sum_j w_j\, r_{ij}"), worked)
    step = _("Zero unitarization puts each variable on a scale from 0 for its worst value to 1 for its best.")
    formula = r"m_i = \sum_j w_j\, \frac{x_{ij} - \min_k\, x_{kj}}{\max_k\, x_{kj} - \min_k\, x_{kj}}"
    return Explanation(step, Formula(formula), worked)


def steps(result: Ranking) -> Iterator[Explanation]:
    return (_method(result, method) for method in result.methods)


EXPLANATIONS: Explanations[Ranking] = named(variables, steps)
