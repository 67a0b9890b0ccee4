"""Which variables make the model: all that can, or those that a stepwise search chooses."""

import numpy as np

from statreport.analyses.discriminant.options import DiscriminantOptions
from statreport.core.arrays import Floats, Integers
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.models.stepwise import Move, Terms, walk
from statreport.numerics.least_squares import DEPENDENT, Columns, Grouped, Scatter

_LEAST_TOLERANCE = 0.001  # for a variable to enter


@frozen
class Partial:
    """What each of some variables adds to a model's others."""

    wilks: Floats  # the model's lambda with the variable, over that without it
    tolerance: Floats
    df: tuple[int, int]

    @property
    def f(self) -> Floats:
        return np.asarray(np.maximum(1 / self.wilks - 1, 0) * self.df[1] / self.df[0])


def wilks(grouped: Grouped, columns: Columns) -> float:
    return float(np.exp(grouped.within.take(columns).log_determinant - grouped.total.take(columns).log_determinant))


def to_remove(grouped: Grouped, columns: Columns) -> Partial:
    within, total = grouped.within.take(columns), grouped.total.take(columns)
    ratios = (total.whitening**2).sum(axis=1) / (within.whitening**2).sum(axis=1)
    return Partial(ratios, within.tolerances, (grouped.between.df, within.df - len(columns) + 1))


def to_enter(grouped: Grouped, columns: Columns, others: Integers) -> Partial:
    """The lambda is 1 for a variable that follows too closely from the model's to enter."""

    def unexplained(scatter: Scatter) -> Floats:
        basis, rest = np.linalg.qr(scatter.take(columns).root)[0], scatter.take(others).root
        return np.asarray(((rest - basis @ (basis.T @ rest)) ** 2).sum(axis=0))

    within, total = unexplained(grouped.within), unexplained(grouped.total)
    tolerance = within / grouped.within.lengths[others] ** 2
    ratios = np.divide(within, total, out=np.ones(len(others)), where=tolerance >= _LEAST_TOLERANCE)
    return Partial(ratios, tolerance, (grouped.between.df, grouped.within.df - len(columns)))


def varying(grouped: Grouped) -> Integers:
    """The variables that vary within the groups."""
    return np.flatnonzero(grouped.within.lengths > DEPENDENT * grouped.total.lengths)


def independent(grouped: Grouped) -> Integers:
    """All the variables that one model can hold. A degree of freedom must remain for leaving a case out."""
    offered = varying(grouped)
    kept: Integers = offered[grouped.within.take(offered).independent]
    if len(kept) >= grouped.within.df:
        message = _(
            "There are too few cases for a model of all variables: it needs more cases than variables and groups "
            "together (cases: {cases}, variables: {variables}, groups: {groups}). "
            "Choose fewer with {--variables}, or let {--stepwise} choose.",
            cases=grouped.overall.count,
            variables=len(offered) or len(grouped.overall.mean),
            groups=len(grouped.counts),
        )
        raise NotComputableError(message, "variables")
    return kept


def select(grouped: Grouped, options: DiscriminantOptions) -> tuple[Integers, list[Move]]:
    if not options.selects:
        return independent(grouped), []
    offered = varying(grouped)
    room = int(grouped.counts.min()) - 2 if options.method == "quadratic" else grouped.within.df - 1

    def next_move(terms: Terms) -> Move | None:
        if terms and (f := to_remove(grouped, terms).f).min() < options.least_f:
            return Move(terms[f.argmin()], False, float(f.min()))
        others = np.setdiff1d(offered, terms)
        if len(others) and len(terms) < max(room, 1) and len(terms) < grouped.within.df - 1:
            f = to_enter(grouped, terms, others).f
            best = int((f >= f.max() * (1 - 1e-9)).argmax())  # of twins, the first
            return Move(int(others[best]), True, float(f[best])) if f[best] >= options.f_enter else None
        return None

    terms, moves = walk(independent(grouped).tolist() if options.backward else (), next_move)
    return np.array(terms, dtype=np.intp), moves
