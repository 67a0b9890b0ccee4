"""The formulas of the search for outliers, each with one value worked out."""

from collections.abc import Iterator

from scipy import special

from statreport.analyses.outliers.compute import Outliers
from statreport.core.chart import Formula
from statreport.core.language import _, joined
from statreport.core.presentation import Explanation, Explanations, named
from statreport.numerics.robust_scatter import bacon_factor

_MOST_TERMS = 8
_ROBUST = r"D_i^2 = (x_i - m)^T C^{-1} (x_i - m)"
_WEIGHTS = {"s": r" \qquad w_i = \max(1 - D_i^2 / c^2,\, 0)^2", "m": r" \qquad w_i = \frac{5 + p}{5 + D_i^2}"}


def cases(result: Outliers) -> Iterator[Explanation]:
    classical, n, rank = result.screening.classical, result.dataset.n, result.screening.rank
    row = int(result.measured.sharpest.argmax())
    scores = classical.whitened(result.dataset.matrix[row : row + 1])[0]
    terms = [_("{score:.3f}²", score=abs(score)) for score in scores[:_MOST_TERMS]]
    yield Explanation(
        _(
            "The squared Mahalanobis distance weighs a case's deviations from the means by the inverse of the "
            "covariance matrix S. It equals the sum of the case's squared scores f on all principal components."
        ),
        Formula(r"D_i^2 = (x_i - \bar{x})^T S^{-1} (x_i - \bar{x}) = \sum_k \, f_{ik}^2"),
        _(
            "For the case {case}: {terms} = {distance:.2f}.",
            case=str(result.dataset.cases[row]),
            terms=joined(terms + ["…"] * (rank > _MOST_TERMS), " + "),
            distance=result.measured.classical[row],
        ),
    )
    yield Explanation(
        _(
            "The classical critical value comes from the upper quantile of the F distribution with p and n − p − 1 "
            "degrees of freedom, at the level at which a single case is tested."
        ),
        Formula(r"D^2_{\max} = \frac{p\,(n - 1)^2 F}{n\,(n - p - 1 + pF)}"),
        _(
            "Here n = {cases}, p = {dimensions}, the level is {level:.3g} and F = {f:.4f}, so the critical value is "
            "{cut:.2f}.",
            level=result.screening.tail,
            cases=n,
            dimensions=rank,
            f=1 / max(special.fdtri(n - rank - 1, rank, result.screening.tail), 1e-300),
            cut=classical.cut,
        ),
    )
    if result.is_robust:
        yield _robust(result, row)


def _robust(result: Outliers, row: int) -> Explanation:
    stick, rank = result.screening.sharpest, result.screening.rank
    estimate = _(
        "Here the estimate rests on {kept} of the {cases} cases, and the case {case} has D² = {distance:.2f}.",
        kept=stick.cases,
        cases=result.dataset.n,
        case=str(result.dataset.cases[row]),
        distance=result.measured.sharpest[row],
    )
    factor = bacon_factor(stick.sampled, rank, stick.cases)
    chi2 = float(special.chdtri(rank, result.screening.tail))
    if result.options.robust == "bacon" and factor**2 * chi2 >= stick.cut:
        cut = _(
            "The critical value is the quantile of χ² times the squared correction for the sample size: "
            "{chi2:.3f} · {factor:.4f}² = {cut:.2f}."
        )
    else:
        cut = _("The critical value of {cut:.2f} is the quantile of χ², {chi2:.2f}, corrected for the sample size.")
    worked = joined([estimate, cut.filled(cut=stick.cut, chi2=chi2, factor=factor)])
    if result.options.robust in _WEIGHTS:
        step = _(
            "The robust distance has the same form, with weighted means m and covariances C. The weights w fall with "
            "the distance, and the two are computed in turn until they settle."
        )
        return Explanation(step, Formula(_ROBUST + _WEIGHTS[result.options.robust]), worked)
    step = _(
        "The robust distance has the same form, with the means m and covariances C of the non-outlying cases only."
    )
    return Explanation(step, Formula(_ROBUST), worked)


def normality(result: Outliers) -> Iterator[Explanation]:
    tests = result.normality.iloc[0]
    yield Explanation(
        _(
            "Mardia's skewness and kurtosis are means of powers of the cases' products d, in which S has the divisor "
            "n. The skewness is tested by χ² = n · b₁ / 6."
        ),
        Formula(
            r"d_{ij} = (x_i - \bar{x})^T S^{-1} (x_j - \bar{x}) \qquad b_1 = \frac{1}{n^2} \sum_{i, j} \, d_{ij}^3"
            r" \qquad b_2 = \frac{1}{n} \sum_i \, d_{ii}^2"
        ),
        _(
            "Here χ² = {cases} · {skewness:.3f} / 6 = {chi2:.2f}. The kurtosis is {kurtosis:.3f}, where normal data "
            "would give {expected:.3f} on average.",
            cases=int(tests["n"]),
            skewness=tests["skewness"],
            chi2=tests["skewness_chi2"],
            kurtosis=tests["kurtosis"],
            expected=tests["kurtosis_expected"],
        ),
    )


EXPLANATIONS: Explanations[Outliers] = named(cases, normality)
