"""The judgements on the flagged cases, from which their sentences are chosen. Their pattern is `result.look`."""

import numpy as np

from statreport.analyses.outliers.compute import Outliers
from statreport.core.arrays import Floats, Integers
from statreport.core.frozen import frozen
from statreport.numerics.moments import moments_of
from statreport.numerics.outlier_pattern import MANY_CASES
from statreport.numerics.reshaping import Shape, skewness_of
from statreport.numerics.robust_weights import m_shrinkage

# A known group is named if it has at least the first share of the outliers, and under the second of all cases.
ONE_GROUP, SMALLER_GROUP = 0.9, 0.7
ONE_VARIABLE = 0.5
EXTREME_VALUE = 3.0
BORDERLINE = 1.1  # times the cut
INFLATED_SPREAD = 1.25
CLEAR_SKEWNESS = 1.0
CHANGED_CORRELATION = 0.2
FEW_CASES_PER_DIMENSION = 5


@frozen
class Standout:
    """What sets one case apart."""

    case: str
    variable: str
    value: float  # as measured
    z: float
    others: int  # how many more of its values are extreme

    @property
    def kind(self) -> str:
        return "combination" if abs(self.z) < EXTREME_VALUE else "high" if self.z > 0 else "low"


def standout(result: Outliers) -> Standout:
    """For the farthest outlier, or else the farthest flagged case."""
    row = (result.look.outliers if len(result.look.outliers) else result.flagged_rows)[0]
    scores = result.screening.sharpest.standardized(result.dataset.matrix[row : row + 1])[0]
    name, z = result.dataset.variables[column := int(np.abs(scores).argmax())], scores[column]
    others = max(int(np.count_nonzero(np.abs(scores) >= EXTREME_VALUE)) - 1, 0)
    return Standout(str(result.dataset.cases[row]), name, result.dataset.measured[name].iloc[row], z, others)


def shares_of_cut(result: Outliers) -> tuple[Floats, Floats]:
    """Each case's classical and robust squared distance over its cut."""
    return (
        result.measured.classical / result.screening.classical.cut,
        result.measured.sharpest / result.screening.sharpest.cut,
    )


def masked_count(result: Outliers) -> int:
    return int(np.count_nonzero(result.measured.classical[result.flagged_rows] <= result.screening.classical.cut))


def is_borderline(result: Outliers) -> bool:
    return all(shares.max() <= BORDERLINE for shares in shares_of_cut(result))


def near_misses(result: Outliers) -> Integers:
    """Where the flags hang on little, the rows that are almost flagged too; the nearest first."""
    shares = np.maximum(*shares_of_cut(result))
    rows = np.flatnonzero((shares <= 1) & (shares > 1 / BORDERLINE) & is_borderline(result))
    return rows[np.argsort(-shares[rows], kind="stable")]


def has_few_cases(result: Outliers) -> bool:
    return result.dataset.n < FEW_CASES_PER_DIMENSION * result.screening.rank


def blamed_variables(result: Outliers) -> dict[str, Shape]:
    """The variables whose shape explains the flagged cases that are no outliers, the most often extreme first."""
    shapes = {result.dataset.variables[index]: shape for index, shape in result.look.reshaping.shapes.items()}
    extreme = result.flagged.loc[~result.flagged["confirmed"], "variable"].value_counts().index
    return {name: shapes[name] for name in extreme if name in shapes} or shapes


def worth_logging(result: Outliers) -> list[str]:
    """The blamed variables that are positive and so skewed to the right that a reader would see it."""
    data = result.dataset
    if result.flagged["confirmed"].all() or data.transform != "none":
        return []
    limit = max(CLEAR_SKEWNESS, 2 * np.sqrt(6 / data.n))
    positive = (name for name, shape in blamed_variables(result).items() if shape == "log")
    return [name for name in positive if skewness_of(data.values[name].to_numpy()) > limit]


def common_group(result: Outliers) -> tuple[str, int] | None:
    """The known group that nearly all of several outliers belong to, and how many do."""
    rows, groups = result.look.outliers, result.dataset.groups
    if groups is None or len(rows) < MANY_CASES:
        return None
    counts = groups.iloc[rows].value_counts()
    if counts.iloc[0] < ONE_GROUP * len(rows) or (groups == counts.index[0]).mean() >= SMALLER_GROUP:
        return None
    return str(counts.index[0]), int(counts.iloc[0])


def common_variable(result: Outliers) -> tuple[str, bool] | None:
    """The variable in which most of several outliers are extreme on one side, and whether that is the high side."""
    outliers = result.flagged[result.flagged["confirmed"]]
    extreme = outliers[outliers["deviation"].abs() >= EXTREME_VALUE]
    if len(outliers) < MANY_CASES or extreme.empty:
        return None
    counts = extreme.assign(high=extreme["deviation"] > 0).value_counts(["variable", "high"])
    name, high = counts.index[0]
    return (name, bool(high)) if counts.iloc[0] > ONE_VARIABLE * len(outliers) else None


def inflated_variable(result: Outliers) -> str | None:
    ratios = result.estimates["sd"] / result.estimates["robust_sd"]
    if result.options.robust == "m":  # its spreads are smaller than the classical ones even without outliers
        ratios *= np.sqrt(m_shrinkage(result.screening.rank))
    return str(ratios.idxmax()) if ratios.max() >= INFLATED_SPREAD else None


def changed_correlation(result: Outliers) -> tuple[int, int] | None:
    """The pair of variables whose robust correlation differs most from the usual one, if by much."""
    changes = np.abs(np.asarray(result.robust_correlation) - moments_of(result.dataset, cross=True).correlation)
    first, second = divmod(int(np.triu(changes).argmax()), len(changes))
    return (first, second) if changes[first, second] >= CHANGED_CORRELATION else None
