"""The numbers of the independent component analysis."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.ica import fastica
from statreport.analyses.ica.options import IcaOptions
from statreport.core.arrays import Booleans, Floats
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import Message, Text, _, listed, ngettext
from statreport.core.result import Result
from statreport.core.table import component_keys, one_row
from statreport.numerics.decomposition import MOST_DEFAULT, Spectrum, decompose, largest_signs
from statreport.numerics.moments import Scaling, moments_of
from statreport.numerics.univariate import summarize
from statreport.ordination.planes import chosen_planes

MOST_SOURCES = 200
CASES_PER_SOURCE = 3
ORDERED = 0.5  # the correlation of neighbouring cases from which the sources count as signals in time
BIMODAL = -1.35  # kurtosis less squared skewness: -1.2 for a uniform distribution, and -2 for any two values
SKEWED = 1.0
ONE_CASE, ONE_CASE_VARIANCE = 0.5, 0.25  # the shares of a source's fourth powers and variance in that one case


def shape_of(values: Floats, skewness: float, kurtosis: float) -> str:
    """Of a centred source that isn't Gaussian."""
    squares = np.square(values)
    if squares.max() ** 2 > ONE_CASE * (squares @ squares) and squares.max() > ONE_CASE_VARIANCE * squares.sum():
        return "one_case"
    if kurtosis - skewness**2 < BIMODAL:
        return "bimodal"
    if abs(skewness) > SKEWED:
        return "right_skewed" if skewness > 0 else "left_skewed"
    return "flat" if kurtosis < 0 else "peaked"


def chance_departure(count: int, n: int) -> float:
    """What the search finds in about 5% of normal tables or fewer; fitted to simulations."""
    return float(1.8 + count**0.75 * (0.62 + 4 / np.sqrt(n)))


@dataclass(frozen=True, eq=False, repr=False)
class IndependentComponents(Result):
    analysis = "ica"
    options: IcaOptions
    scaling: Scaling
    spectrum: Spectrum
    rotation: fastica.Rotation  # of the whitened components; its rows are the sources in their final order
    contrasts: Floats  # each source's mean of log cosh

    @property
    def count(self) -> int:
        return len(self.contrasts)

    @property
    def keys(self) -> list[str]:
        return component_keys(self.count, "IC")

    @property
    def names(self) -> list[Text]:
        return [_("Source {number}", number=number) for number in range(1, self.count + 1)]

    @property
    def departures(self) -> Floats:
        return fastica.departures(self.contrasts, self.dataset.n)

    @property
    def limits(self) -> Floats:
        """Each source found leaves the search one dimension fewer, and so less room for chance."""
        return np.array([chance_departure(left, self.dataset.n) for left in range(self.count, 0, -1)])

    @property
    def gaussian(self) -> Booleans:
        return np.logical_or.accumulate(self.departures <= self.limits)

    @cached_property
    def shapes(self) -> list[str]:
        rows = zip(self.sources.to_numpy().T, self.statistics["skewness"], self.statistics["kurtosis"], strict=True)
        return ["gaussian" if normal else shape_of(*row) for normal, row in zip(self.gaussian, rows, strict=True)]

    @property
    def verdicts(self) -> dict[str, str]:
        """The method can separate one Gaussian source from the rest, but not two from each other."""
        found = set(self.shapes) - {"gaussian"}
        structure = "outliers" if found == {"one_case"} else "partial" if self.gaussian.sum() > 1 else "clear"
        return {"structure": structure if found else "none", **dict(zip(self.keys, self.shapes, strict=True))}

    @property
    def notes(self) -> tuple[Message, ...]:
        notes = []
        if self.options.components is None and (self.count < self.spectrum.rank or not self.spectrum.complete):
            limited = _(
                "The number of sources was limited to {count}, so only that many principal components were used. "
                "Choose another number with {--components}."
            )
            notes.append(limited.filled(count=self.count))
        if len(moving := np.flatnonzero(self.rotation.turns >= self.rotation.tolerance) + 1):
            unconverged = ngettext(
                "After iteration {steps}, FastICA did not converge for source {numbers}. "
                "Try fewer sources with {--components}.",
                "After iteration {steps}, FastICA did not converge for sources {numbers}. "
                "Try fewer sources with {--components}.",
                len(moving),
            )
            notes.append(unconverged.filled(steps=self.rotation.steps, numbers=listed(moving)))
        return tuple(notes)

    def _by_source(self, power: float) -> Floats:
        """The eigenvectors, times the eigenvalues to this power, rotated."""
        scaled = self.spectrum.vectors[:, : self.count] * self.spectrum.eigenvalues[: self.count] ** power
        return scaled @ self.rotation.matrix.T

    @cached_property
    def loadings(self) -> pd.DataFrame:
        """The correlations of variables and sources, which are the mixing matrix of the standardized variables."""
        return pd.DataFrame(self._by_source(0.5), self.dataset.variables, self.keys)

    @cached_property
    def mixing(self) -> pd.DataFrame:
        """The centred data are `sources @ mixing.T`, up to the components that were left out."""
        return self.loadings.div(self.scaling.factor, axis=0)

    @cached_property
    def unmixing(self) -> pd.DataFrame:
        """The sources are the centred data times this."""
        return pd.DataFrame(self._by_source(-0.5) * self.scaling.factor[:, None], self.dataset.variables, self.keys)

    @cached_property
    def sources(self) -> pd.DataFrame:
        values = self.scaling.project(self.dataset.matrix, self._by_source(-0.5))
        return pd.DataFrame(values, self.dataset.cases, self.keys, copy=False)

    @cached_property
    def statistics(self) -> pd.DataFrame:
        n, values = self.dataset.n, self.sources.to_numpy()
        shape = summarize(values.T.copy())
        columns = {
            "percent": 100 * (self.loadings.to_numpy() ** 2).sum(axis=0) / self.dataset.p,
            "skewness": shape["skewness"],
            "kurtosis": shape["kurtosis"],
            "autocorrelation": np.einsum("ij,ij->j", values[1:], values[:-1]) / (n - 1),
            "departure": self.departures,
            "chance": self.limits,
            "gaussian": self.gaussian,
        }
        return pd.DataFrame(columns, self.keys)

    @cached_property
    def fit(self) -> pd.DataFrame:
        percent, rotation = float(self.spectrum.percent[: self.count].sum()), self.rotation
        return one_row(sources=self.count, percent=percent, iterations=rotation.steps, converged=rotation.converged)

    @property
    def ordered(self) -> bool:
        """Whether the order of the cases means something, as for signals in time."""
        limit = max(ORDERED, 4 / np.sqrt(self.dataset.n))
        return bool((self.statistics["autocorrelation"].abs() > limit).any())


def fit(data: Dataset, options: IcaOptions) -> IndependentComponents:
    _require_size(data, options.components)
    scaling = Scaling.standardizing(moments := moments_of(data))
    spectrum = decompose(data.matrix, scaling, data.n - 1, options.components or 0, moments)
    if spectrum.rank < 2:
        raise NotComputableError(_("ICA needs at least two variables that don't follow exactly from each other."))
    count = options.components or min(spectrum.rank, MOST_DEFAULT, data.n // CASES_PER_SOURCE)
    if count > spectrum.rank:
        message = _(
            "These data can't give {count} sources, because the number of their dimensions is {rank}. Ask for at most "
            "that many with {--components}.",
            count=count,
            rank=spectrum.rank,
        )
        raise StatreportError(message, "components")
    chosen_planes(options.planes, count, count)

    vectors, deviations = spectrum.vectors[:, :count], np.sqrt(spectrum.eigenvalues[:count])
    white = scaling.project(data.matrix, vectors / deviations * np.sqrt(data.n / (data.n - 1))).T
    white = white.astype(np.float64 if white.size <= fastica.LARGE_CELLS else np.float32, order="C")
    found = fastica.separate(white, options.seed)
    contrasts = fastica.log_cosh_means(white, found.matrix)
    order = np.argsort(-fastica.departures(contrasts, data.n), kind="stable")
    matrix = found.matrix[order] * largest_signs((vectors * deviations) @ found.matrix[order].T)[:, None]
    rotation = replace(found, matrix=matrix, turns=found.turns[order])
    return IndependentComponents(data, options, scaling, spectrum, rotation, contrasts[order])


def _require_size(data: Dataset, components: int | None) -> None:
    if components and components > MOST_SOURCES and components <= data.p:
        raise StatreportError(_("ICA separates at most {limit} sources.", limit=MOST_SOURCES), "components")
    fewest = CASES_PER_SOURCE * max(min(components or 2, data.p), 2)
    if data.n < fewest:
        message = _(
            "There are too few cases for ICA: this many sources need at least {fewest}, and there are {cases}.",
            fewest=fewest,
            cases=data.n,
        )
        raise NotComputableError(message, "components" if components else None)
