"""The numbers of a factor analysis."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.fa import extraction, verdicts
from statreport.analyses.fa.correlations import Correlations
from statreport.analyses.fa.extraction import LEAST_UNIQUENESS, Extracted
from statreport.analyses.fa.options import FactorOptions
from statreport.analyses.fa.rotation import OBLIQUE, Rotated, rotate
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import Message, Text, _, about, joined, ngettext
from statreport.core.table import component_keys, eigenvalue_frame, factor_names, one_row
from statreport.numerics.alpha import alpha, are_ratings
from statreport.numerics.decomposition import by_axis, largest_signs, oriented, squared_lengths
from statreport.numerics.moments import Scaling, moments_of
from statreport.numerics.significance import chi2_p
from statreport.ordination import adequacy
from statreport.ordination.loadings import WEAKEST_LOADING
from statreport.ordination.maps import axis_titles

LARGE_RESIDUAL = 0.05
MOST_FACTORS = 100
_EMPTY_FACTOR = 1e-7  # a factor with less variance than this does not exist


@dataclass(frozen=True, eq=False, repr=False)
class FactorAnalysis(adequacy.Factoring):
    analysis = "fa"
    options: FactorOptions
    source: Correlations
    extracted: Extracted
    rotated: Rotated

    @property
    def count(self) -> int:
        return len(self.rotated.matrix)

    @property
    def names(self) -> list[Text]:
        return factor_names(self.count, self.options.component_names)

    @property
    def planes(self) -> list[tuple[int, int]]:
        return self.options.drawn_planes(self.count)

    @property
    def axes(self) -> list[Text]:
        return axis_titles(self.names, self.variance["percent"])

    @property
    def is_rotated(self) -> bool:
        return self.count > 1 and self.options.rotation != "none"

    @property
    def is_oblique(self) -> bool:
        return self.count > 1 and self.options.rotation in OBLIQUE

    @property
    def is_common(self) -> bool:
        return self.source.common

    @property
    def advised(self) -> int:
        """The number of factors by parallel analysis."""
        return self.source.advised

    decisive_cases = cached_property(verdicts.decisive_cases)

    @property
    def verdicts(self) -> dict[str, str]:
        return verdicts.judge(self)

    @property
    def heywood(self) -> list[str]:
        """The variables left with no variance of their own."""
        spent = self.extracted.uniquenesses <= LEAST_UNIQUENESS * (1 + 1e-6)
        return list(self.dataset.variables[spent]) if self.is_common else []

    @property
    def doubts(self) -> list[Message]:
        """Why the solution may not be trusted."""
        doubts = []
        if self.heywood:
            improper = about(
                "The solution is improper (a Heywood case), as it leaves {names} no unique variance.",
                "The solution is improper (a Heywood case), as it leaves {names} no unique variance.",
                self.heywood,
            )
            doubts.append(improper)
        if not self.extracted.converged:
            doubts.append(_("The extraction did not converge, so the loadings are provisional."))
        if not self.rotated.converged:
            doubts.append(_("The rotation did not converge, so the loadings are provisional."))
        return doubts

    @property
    def notes(self) -> tuple[Message, ...]:
        cure = [_("Fewer {--factors} may give a better solution.")] if self.doubts and self.count > 1 else []
        return (*self.source.notes, *([self.source.defect()] if self.source.indefinite else []), *self.doubts, *cure)

    @cached_property
    def correlation(self) -> pd.DataFrame:
        return self._square(self.source.matrix)

    @cached_property
    def suitability(self) -> adequacy.Suitability:
        if self.source.indefinite:
            message = _("KMO and Bartlett's test cannot be computed for a matrix with a negative eigenvalue.")
            raise NotComputableError(message)
        return adequacy.assess(self.source.matrix, self.source.cases, self.dataset.variables)

    @cached_property
    def eigenvalues(self) -> pd.DataFrame:
        return eigenvalue_frame(self.source.eigenvalues, self.dataset.p)

    @cached_property
    def parallel(self) -> pd.DataFrame:
        """The leading eigenvalues beside those of random data, to a little past where every rule has stopped."""
        shown = max(self.count, self.source.beyond_chance, self.above_one) + 3
        reduced = {"reduced": self.source.compared} if self.source.is_reduced else {}
        return self.eigenvalues.assign(**reduced, random=self.source.chance).iloc[:shown]

    @property
    def above_one(self) -> int:
        return int((self.source.eigenvalues > 1 + 1e-12).sum())

    @cached_property
    def pattern(self) -> Floats:
        return self.extracted.loadings @ self.rotated.matrix

    @cached_property
    def phi(self) -> Floats:
        return _factor_correlations(self.rotated.matrix) if self.is_oblique else np.eye(self.count)

    @cached_property
    def unrotated(self) -> pd.DataFrame:
        return self._by_factor(self.extracted.loadings)

    @cached_property
    def loadings(self) -> pd.DataFrame:
        return self._by_factor(self.pattern)

    @cached_property
    def structure(self) -> pd.DataFrame:
        """The correlations of variables and factors, which are the loadings unless the factors correlate."""
        return self._by_factor(self.pattern @ self.phi)

    @cached_property
    def factor_correlations(self) -> pd.DataFrame:
        return by_axis(self.phi, component_keys(self.count))

    @cached_property
    def rotation_matrix(self) -> pd.DataFrame:
        return by_axis(self.rotated.matrix, component_keys(self.count))

    @cached_property
    def variance(self) -> pd.DataFrame:
        explained = _explained(self.pattern, self.phi)
        percent = 100 * explained / self.dataset.p
        columns = {"variance": explained, "percent": percent, "cumulative_percent": percent.cumsum()}
        return pd.DataFrame(columns, component_keys(self.count))

    @cached_property
    def communalities(self) -> pd.DataFrame:
        shared = squared_lengths(self.extracted.loadings)
        columns = {"communality": shared, "uniqueness": 1 - shared}
        if self.source.regular:
            columns["multiple_r2"] = self.source.first_communalities
        return pd.DataFrame(columns, self.dataset.variables)

    @cached_property
    def has_ratings(self) -> bool:
        return self.dataset.kind == "data" and are_ratings(self.dataset.matrix)

    @cached_property
    def reliability(self) -> pd.DataFrame:
        """Of each factor's items: those that load on it most, and by at least 0.3. Negative ones are reversed."""
        sizes, rows = np.abs(self.pattern), []
        covariance = moments_of(self.dataset, cross=True).covariance if self.dataset.kind == "data" else None
        for factor in range(self.count):
            own = np.flatnonzero((sizes.argmax(axis=1) == factor) & (sizes[:, factor] >= WEAKEST_LOADING))
            signs, square = np.sign(self.pattern[own, factor]), np.ix_(own, own)
            plain = np.nan if covariance is None else alpha(covariance[square], signs)
            rows.append((len(own), int((signs < 0).sum()), plain, alpha(self.source.matrix[square], signs)))
        return pd.DataFrame(rows, component_keys(self.count), ["items", "reversed", "alpha", "standardized_alpha"])

    @cached_property
    def weights(self) -> Floats:
        return self.source.solve(self.pattern @ self.phi)

    @cached_property
    def score_coefficients(self) -> pd.DataFrame:
        return self._by_factor(self.weights)

    @cached_property
    def scores(self) -> pd.DataFrame:
        if self.source.moments is None:
            raise NotComputableError(_("Factor scores need the cases' values, which a correlation matrix lacks."))
        scores = Scaling.standardizing(self.source.moments).project(self.source.values, self.weights)
        return by_axis(scores, self.dataset.cases)

    @cached_property
    def reproduced(self) -> pd.DataFrame:
        return self._square(self.extracted.loadings @ self.extracted.loadings.T)

    @cached_property
    def residual(self) -> pd.DataFrame:
        return self._square(self.source.matrix - self.reproduced.to_numpy())

    @cached_property
    def discrepancy(self) -> float:
        """What maximum likelihood minimizes; NaN where the model can't be tested."""
        if not self.is_common or not self.source.regular or self.extracted.uniquenesses.min() <= 0:
            return np.nan
        model = self.reproduced.to_numpy() + np.diag(self.extracted.uniquenesses)
        ratio = np.linalg.solve(model, self.source.matrix)
        return max(float(np.trace(ratio) - np.linalg.slogdet(ratio)[1]) - len(ratio), 0.0)

    @property
    def effective_cases(self) -> float:
        """Bartlett's multiplier of the discrepancy."""
        return self.source.cases - 1 - (2 * self.dataset.p + 5) / 6 - 2 * self.count / 3

    @cached_property
    def fit(self) -> pd.DataFrame:
        n, p = self.source.cases, self.dataset.p
        residuals = self.residual.to_numpy()[np.triu_indices(p, 1)]
        chi2, df = self.effective_cases * self.discrepancy, extraction.degrees_of_freedom(p, self.count)
        tested = df > 0 and chi2 >= 0
        return one_row(
            chi2=chi2,
            df=df if self.is_common else np.nan,
            p=chi2_p(chi2, df) if tested else np.nan,
            rmsea=np.sqrt(max(chi2 - df, 0) / (df * (n - 1))) if tested else np.nan,
            rmsr=np.sqrt(np.mean(residuals**2)),
            large_percent=100 * np.mean(np.abs(residuals) > LARGE_RESIDUAL),
        )

    @cached_property
    def _order(self) -> Integers:
        return sorted_rows(self.pattern) if self.options.sort else np.arange(self.dataset.p)

    def _by_factor(self, values: Floats) -> pd.DataFrame:
        return by_axis(values[self._order], self.dataset.variables[self._order])

    def _square(self, values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values, self.dataset.variables, self.dataset.variables)


def sorted_rows(pattern: Floats) -> Integers:
    """By the factor that a variable loads on most, and then by the size of that loading."""
    sizes = np.abs(pattern)
    return np.lexsort((-sizes.max(axis=1), sizes.argmax(axis=1)))


def _factor_correlations(rotation: Floats) -> Floats:
    inverse = np.linalg.inv(rotation)
    return inverse @ inverse.T


def _explained(pattern: Floats, phi: Floats) -> Floats:
    """Each factor's variance. Correlated factors split what they share, so the sum stays that of the communalities."""
    sums: Floats = (pattern * (pattern @ phi)).sum(axis=0)
    return sums


def fit(data: Dataset, options: FactorOptions) -> FactorAnalysis:
    source = Correlations.of(data, options)
    count = _count(source, options)
    options.check_axes(count)
    extracted = _extract(source, count, options)
    rotated = rotate(extracted.loadings, options.rotation, options.normalize)
    pattern = extracted.loadings @ rotated.matrix
    # Rounding keeps factors of equal variance in the order that they came in.
    order = np.argsort(-_explained(pattern, _factor_correlations(rotated.matrix)).round(10), kind="stable")
    matrix = (rotated.matrix * largest_signs(pattern))[:, order] * options.flips(count)
    return FactorAnalysis(data, options, source, extracted, Rotated(matrix, rotated.converged))


def _count(source: Correlations, options: FactorOptions) -> int:
    variables, common = len(source.matrix), source.common
    if common and variables < 3:
        message = _("A common factor needs at least 3 variables. Use {--extraction pc}.")
        raise NotComputableError(message, "extraction")
    if options.extraction == "ml" and not source.regular:
        cure = _("Maximum likelihood doesn't exist for such a matrix. Use {--extraction minres}, paf or pc.")
        raise NotComputableError(joined([source.defect(), cure]), "extraction")
    most = min(extraction.most_factors(variables) if common else variables, source.rank, MOST_FACTORS)
    if options.factors is None:
        return min(max(source.advised, 1), most)
    if options.factors > most:
        message = _(
            "There are too many factors ({factors}) for these variables ({variables}): {--extraction} {extraction} "
            "allows at most {most} here. Give a smaller {--factors}.",
            factors=options.factors,
            variables=variables,
            extraction=options.extraction,
            most=most,
        )
        raise StatreportError(message, "factors")
    return options.factors


def _extract(source: Correlations, count: int, options: FactorOptions) -> Extracted:
    if options.extraction == "pc":
        loadings = source.vectors[:, :count] * np.sqrt(source.eigenvalues[:count])
        return Extracted(oriented(loadings), 1 - squared_lengths(loadings))
    found = extraction.COMMON_FACTORS[options.extraction](source.matrix, count, source.first_communalities)
    real = int((squared_lengths(found.loadings.T) > _EMPTY_FACTOR).sum())
    if not real or np.abs(source.matrix - np.eye(len(source.matrix))).max() < _EMPTY_FACTOR:
        raise NotComputableError(_("The variables are uncorrelated, so they have no common factor."))
    if real < count:
        message = ngettext(
            "The correlations hold only {n} common factor. Give {--factors} of at most {n}.",
            "The correlations hold only {n} common factors. Give {--factors} of at most {n}.",
            real,
        )
        raise NotComputableError(message, "factors")
    return replace(found, loadings=oriented(found.loadings))
