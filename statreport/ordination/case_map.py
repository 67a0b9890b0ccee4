"""What `mca` and `famd` share: they map the cases, and compare the dimensions with those of independent variables."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats, Integers
from statreport.core.chart import RED, Chart, Line, Rule
from statreport.core.dataset import FactorSpace
from statreport.core.language import _
from statreport.core.presentation import Prose
from statreport.core.table import Table, one_row
from statreport.numerics.parallel_analysis import leading_above
from statreport.numerics.significance import chi2_p
from statreport.ordination.adequacy import SIGNIFICANT
from statreport.ordination.correspondence import inertia_chart, test_table
from statreport.ordination.dimensions import CaseMapOptions
from statreport.ordination.indicators import Indicators
from statreport.ordination.loadings import axes_table
from statreport.ordination.results import InterpretedMap
from statreport.ordination.supplementary import Supplementary
from statreport.plots.scree import MOST_POINTS


@dataclass(frozen=True, eq=False, repr=False)
class CaseMap(InterpretedMap):
    has_space = True
    options: CaseMapOptions
    active: Indicators

    @property
    def coordinates(self) -> pd.DataFrame:
        raise NotImplementedError

    @property
    def n(self) -> int:
        return int(self.active.weights.sum())

    @property
    def space(self) -> FactorSpace:
        percent = self.eigenvalues["percent"].to_numpy()[: self.count]
        return FactorSpace(self.coordinates.to_numpy(), percent, self.count, self.names)

    @property
    def deviations(self) -> Floats:
        return np.sqrt(self.spectrum[: self.count])

    @cached_property
    def freedoms(self) -> Integers:
        """Each variable's number of dimensions: 1 for a number, and one less than its categories for any other."""
        return np.append(np.ones(self.dataset.p, dtype=np.intp), self.active.sizes - 1)

    @property
    def average(self) -> float:
        """Of all eigenvalues, those that are zero included."""
        return float(self.spectrum.sum() / self.freedoms.sum())

    @cached_property
    def test(self) -> pd.DataFrame:
        """n times the sum over all pairs of variables of r², η² or φ², which the squared eigenvalues hold."""
        n, freedoms, relative = self.n, self.freedoms, self.spectrum / self.average
        chi2 = n * max(float(relative @ relative - freedoms.sum()) / 2, 0.0)
        df = int(freedoms.sum() ** 2 - freedoms @ freedoms) // 2
        # The factor (n - 1) / n gives the statistic the mean df in a small sample too, however many pairs add up.
        return one_row(chi2=chi2, df=df, p=chi2_p(chi2 * (n - 1) / n, df), n=n)

    @property
    def is_associated(self) -> bool:
        return bool(self.test["p"].iloc[0] < SIGNIFICANT)

    @cached_property
    def chance(self) -> Floats:
        """For each dimension, the largest eigenvalue that independent variables would have left by then.

        It is the edge of the Marchenko–Pastur law. Pairs of one variable's categories don't vary by chance.
        """
        whole = self.freedoms.sum()
        left = (whole - np.arange(len(self.spectrum))) * (1 - self.freedoms @ self.freedoms / whole**2)
        return np.asarray(self.average * (1 + np.sqrt(left / self.n)) ** 2)

    def beyond_chance(self, index: int) -> bool:
        """The test decides on the first dimension. A later one must pass its limit, like all between them."""
        return self.is_associated and index <= leading_above(self.spectrum[1:], self.chance[1:])

    @cached_property
    def related(self) -> Supplementary:
        block = self.dataset.block("supplementary")
        categories = Indicators.of(block.categories, self.active.weights)
        return Supplementary(categories, block.numbers, self.coordinates.to_numpy() / self.deviations)

    @property
    def supplementary_correlations(self) -> pd.DataFrame:
        return self.related.correlations


def supplementary(result: CaseMap) -> Prose:
    return result.related.sentences(result.readings, result.names)


def scree(result: CaseMap) -> Chart:
    limits = result.chance[1:MOST_POINTS]
    chance = Line(np.arange(2.0, len(limits) + 2), limits, RED, dashed=True, legend=_("Chance level"))
    caption = _("A dimension after the first is stronger than chance while the eigenvalues stay above the red line.")
    return inertia_chart(result, caption, Rule(y=result.average, dashed=True, legend=_("Average eigenvalue")), chance)


def test(result: CaseMap) -> Table:
    return test_table(_("Test of independence of all pairs of variables"), result.test)


def coordinates(result: CaseMap) -> Table:
    return axes_table(_("Case coordinates"), result.coordinates, _("Case"), result.names, per_case=True)


def supplementary_correlations(result: CaseMap) -> Table | None:
    title, frame = _("Correlations of supplementary variables and dimensions"), result.supplementary_correlations
    return axes_table(title, frame, _("Variable"), result.names, decimals=3) if len(frame) else None
