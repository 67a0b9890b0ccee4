"""The result of a linear ordering."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.rank import scoring
from statreport.analyses.rank.options import METHOD_NAMES, RankOptions
from statreport.analyses.rank.screening import Candidates
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import Message, _, about
from statreport.core.result import Result
from statreport.numerics.kendall import kendall_tau
from statreport.numerics.moments import standardized

HIGH_AGREEMENT, FAIR_AGREEMENT = 0.8, 0.6
STABLE_SHARE = 0.1  # of the number of cases; a random order moves a case by a third
OPPOSED = -0.3
ENDS = 3  # so many cases lead, and so many close, a ranking
_LISTED_MEMBERS = 150


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Result):
    """The first of the methods is the main one. A table of a method that wasn't asked for is None."""

    analysis = "rank"
    options: RankOptions
    candidates: Candidates
    variables: pd.DataFrame  # those that are ranked by
    oriented: pd.DataFrame  # every variable as a stimulant

    @property
    def screened_out(self) -> list[str]:
        return self.candidates.failing if self.options.screen else []

    def _notes(self) -> Iterator[Message]:
        if self.screened_out:
            yield about(
                "The variable {names} failed the screening, and was left out of the ranking.",
                "The variables {names} failed the screening, and were left out of the ranking.",
                self.screened_out,
            )

    @property
    def methods(self) -> list[str]:
        return list(dict.fromkeys(self.options.methods or METHOD_NAMES))

    @property
    def main(self) -> str:
        return self.methods[0]

    def measure(self, method: str) -> scoring.Measure:
        return scoring.METHODS[method](self.oriented.to_numpy(), self.variables["weight"].to_numpy())

    @cached_property
    def scores(self) -> pd.DataFrame:
        return pd.DataFrame({method: self.measure(method).scores for method in self.methods}, self.dataset.cases)

    @cached_property
    def places(self) -> pd.DataFrame:
        return self.scores.apply(lambda column: scoring.places_of(column.to_numpy()))

    @cached_property
    def classes(self) -> pd.DataFrame:
        return self.scores.apply(lambda column: scoring.classes_of(column.to_numpy()))

    @cached_property
    def order(self) -> Integers:
        """The cases from the best to the worst."""
        return np.argsort(self.places[self.main].to_numpy(), kind="stable")

    @cached_property
    def ranking(self) -> pd.DataFrame:
        columns: dict[str, pd.Series[float]] = {}
        for method in self.methods:
            columns |= {method: self.scores[method], f"{method}_place": self.places[method]}
            columns |= {"class": self.classes[method]} if method == self.main else {}
        return pd.DataFrame(columns).iloc[self.order]

    @cached_property
    def members(self) -> pd.DataFrame:
        classes, limits = self.ranking["class"], scoring.class_limits(self.scores[self.main].to_numpy())
        frame = pd.DataFrame({"from": [*limits, np.nan], "below": [np.nan, *limits]}, pd.RangeIndex(1, 5))
        frame["size"] = np.bincount(classes, minlength=5)[1:]
        if self.dataset.n <= _LISTED_MEMBERS:
            frame["members"] = [", ".join(map(str, classes.index[classes == number])) for number in frame.index]
        return frame

    @cached_property
    def class_means(self) -> pd.DataFrame:
        return self.dataset.measured[self.variables.index].groupby(self.classes[self.main].to_numpy()).mean().T

    @property
    def correlation(self) -> pd.DataFrame:
        return self.candidates.correlation

    @property
    def screening(self) -> pd.DataFrame:
        return self.candidates.frame

    @cached_property
    def agreement(self) -> pd.DataFrame:
        return pd.DataFrame(kendall_tau(self.places.to_numpy(float)), self.methods, self.methods)

    @cached_property
    def standardized(self) -> pd.DataFrame:
        return self._by_case(standardized(self.oriented.to_numpy()))

    @property
    def ranked(self) -> pd.DataFrame | None:
        return self._normalized("ranks")

    @property
    def unitarized(self) -> pd.DataFrame | None:
        return self._normalized("unitarized")

    @property
    def weighted(self) -> pd.DataFrame | None:
        return self._normalized("topsis")

    @cached_property
    def patterns(self) -> pd.DataFrame | None:
        columns = {"hellwig": self.standardized.max()} if "hellwig" in self.methods else {}
        if (weighted := self.weighted) is not None:
            columns |= {"ideal": weighted.max(), "anti_ideal": weighted.min()}
        return pd.DataFrame(columns) if columns else None

    @cached_property
    def distances(self) -> pd.DataFrame | None:
        keys = {"hellwig": ["hellwig"], "topsis": ["ideal", "anti_ideal"]}
        columns = {
            key: np.sqrt(squares)
            for method in filter(self.methods.__contains__, keys)
            for key, squares in zip(keys[method], self.measure(method).sums, strict=True)
        }
        return pd.DataFrame(columns, self.dataset.cases) if columns else None

    @cached_property
    def leaders(self) -> pd.DataFrame:
        """The standardized values of the cases at both ends."""
        ends = list(dict.fromkeys([*self.order[:ENDS], *self.order[-ENDS:]]))
        return self.standardized.iloc[ends]

    @cached_property
    def without(self) -> pd.DataFrame:
        """Each case's place when each variable in turn is left out."""
        measure = self.measure(self.main)
        return self._by_case(
            np.column_stack([scoring.places_of(measure.without(at)) for at in range(len(self.variables))])
        )

    @cached_property
    def shifts(self) -> Integers:
        """Positive where a case falls without a variable."""
        return np.asarray(self.without.to_numpy() - self.places[[self.main]].to_numpy())

    @cached_property
    def sensitivity(self) -> pd.DataFrame:
        place, places = self.places[self.main], self.without
        decisive = self.variables.index[np.abs(self.shifts).argmax(axis=1)].where(self.shifts.any(axis=1), "")
        columns = {"best": np.minimum(places.min(axis=1), place), "worst": np.maximum(places.max(axis=1), place)}
        return pd.DataFrame({"place": place, **columns, "variable": decisive}).iloc[self.order]

    @cached_property
    def influence(self) -> pd.DataFrame:
        moves, scores = np.abs(self.shifts), self.scores[self.main].to_numpy()
        centred = (scores - scores.mean()) / (scores.std(ddof=1) or np.nan)
        r = centred @ self.standardized.to_numpy() / (self.dataset.n - 1)
        columns = {"r": r, "mean_shift": moves.mean(axis=0), "largest_shift": moves.max(axis=0)}
        return pd.DataFrame(columns, self.variables.index)

    @property
    def first_cases(self) -> pd.Index:
        return self.dataset.cases[self.places[self.main] == 1]

    @property
    def least_agreement(self) -> float:
        return float(self.agreement.min(axis=None))  # type: ignore[arg-type]

    @cached_property
    def verdicts(self) -> dict[str, str]:
        is_stable = self.influence["mean_shift"].max() <= STABLE_SHARE * self.dataset.n
        verdicts = {
            "screening": self.candidates.verdict,
            "leader": self._leader,
            "stability": "stable" if is_stable else "sensitive",
        }
        if len(self.methods) > 1:
            least = self.least_agreement
            verdicts["agreement"] = "high" if least >= HIGH_AGREEMENT else "fair" if least >= FAIR_AGREEMENT else "low"
        return verdicts

    @property
    def _leader(self) -> str:
        """What the first place depends on."""
        if len(self.first_cases) > 1:
            return "shared"
        if (self.places.iloc[self.order[0]] > 1).any():
            return "method"
        return "variable" if self.shifts[self.order[0]].any() else "clear"

    def _normalized(self, method: str) -> pd.DataFrame | None:
        return self._by_case(self.measure(method).normalized) if method in self.methods else None

    def _by_case(self, values: Floats | Integers) -> pd.DataFrame:
        return pd.DataFrame(values, self.dataset.cases, self.variables.index, copy=False)


def fit(data: Dataset, options: RankOptions) -> Ranking:
    if data.p < 2 or data.n < 3:
        raise NotComputableError(_("A ranking needs at least two variables and three cases."))
    candidates, variables = Candidates(data), _characters(data, options)
    if options.screen:
        variables = variables.drop(index=candidates.failing)
        if len(variables) < 2:
            message = _("Fewer than two variables pass the screening. Leave out {--screen}, or add variables.")
            raise NotComputableError(message, "screen")
    variables = variables.assign(weight=variables["weight"] / variables["weight"].sum())
    best = variables["best"].to_numpy()
    if data.transform == "log":
        if (best <= 0).any():
            raise StatreportError(_("With {--transform log}, a nominant's best value must be positive."), "nominants")
        best = np.log(best)
    values = data.values[variables.index].to_numpy() * np.where(variables["character"] == "destimulant", -1, 1)
    nominants = np.flatnonzero(np.isfinite(best))
    # Rounded, so that 4.9 and 5.1 are equally far from 5.
    values[:, nominants] = -np.abs(_rounded(values[:, nominants] - best[nominants]))
    if flat := list(variables.index[np.ptp(values, axis=0) == 0]):
        message = _("All cases are equally far from the best value of {names}. Give another value.", names=flat)
        raise StatreportError(message, "nominants")
    oriented = pd.DataFrame(values, data.cases, variables.index, copy=False)
    result = Ranking(data, options, candidates, variables.dropna(axis=1, how="all"), oriented)
    if len(result.first_cases) == data.n:
        raise NotComputableError(_("All cases have the same score, because the variables cancel each other out."))
    return result


def _rounded(differences: Floats) -> Floats:
    unit = 10.0 ** np.ceil(np.log10(np.abs(differences).max(axis=0)))
    return np.asarray((differences / unit).round(11) * unit)


def _characters(data: Dataset, options: RankOptions) -> pd.DataFrame:
    if not options.destimulants:
        message = _(
            "No data can tell which values are the better ones. Name the variables for which low values are better in "
            "{--destimulants}, or give {--destimulants none}. The variables are {names}.",
            names=list(data.variables),
        )
        raise StatreportError(message, "destimulants")
    is_none = [str(name).lower() for name in options.destimulants] == ["none"] and "none" not in data.variables
    named = [] if is_none else data.select_columns(options.destimulants, "destimulants")
    # One list of destimulants may serve steps that leave out different variables.
    left_out = {column.name for column in data.columns if column.role == "left out"}
    falling = data.variable_names([name for name in named if name not in left_out], "destimulants")
    best = data.by_variable(options.nominants, "nominants")
    if both := [name for name in falling if name in best]:
        message = _("These variables are given both as destimulants and as nominants: {names}.", names=both)
        raise StatreportError(message, "nominants")
    characters = dict.fromkeys(falling, "destimulant") | dict.fromkeys(best, "nominant")
    weights = pd.Series(data.by_variable(options.weights, "weights"), data.variables, float).fillna(1)
    columns = {
        "character": [characters.get(name, "stimulant") for name in data.variables],
        "best": pd.Series(best, data.variables, float),
        "weight": weights,
    }
    return pd.DataFrame(columns, data.variables)
