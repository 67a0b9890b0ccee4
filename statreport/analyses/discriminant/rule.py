"""The rule that assigns a case to its most probable group, and its validation. Arrays are groups x cases."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from statreport.analyses.discriminant.options import DiscriminantOptions
from statreport.analyses.discriminant.selection import select
from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.errors import NotComputableError
from statreport.core.handoff import shared_out
from statreport.core.language import _, listed
from statreport.core.progress import track
from statreport.models.covariances import singular_groups
from statreport.models.roots import NAMED
from statreport.numerics.least_squares import Grouped, Scatter
from statreport.numerics.moments import row_blocks
from statreport.numerics.significance import f_p

FOLDS = 10
_LEAST_REMAINDER = 1e-9  # of a determinant, where a case alone gives some variable its variation


@dataclass(frozen=True, eq=False)
class Rule:
    grouped: Grouped
    columns: Integers
    priors: Floats
    is_quadratic: bool

    @cached_property
    def scatters(self) -> list[Scatter]:
        """Whose covariances each group is taken to have."""
        if self.is_quadratic:
            return [scatter.take(self.columns) for scatter in self.grouped.each]
        return [self.grouped.within.take(self.columns)] * len(self.priors)

    def checked(self, groups: Sequence[str]) -> "Rule":
        """A quadratic rule must exist for each group even without one of its cases."""
        if self.is_quadratic and (singular := singular_groups(self.scatters, groups, spare=1)):
            message = _(
                "The quadratic rule can't be fitted and tested, because these groups have too few cases or too little "
                "variation for a covariance matrix of their own: {names}. Use {--method linear}, or fewer variables.",
                names=listed(singular, NAMED),
            )
            raise NotComputableError(message, "method")
        return self

    @cached_property
    def _df(self) -> Floats:
        return np.array([scatter.df for scatter in self.scatters], dtype=float)

    @cached_property
    def log_determinants(self) -> Floats:
        """Of the covariance matrices."""
        return np.array([each.log_determinant - len(self.columns) * np.log(each.df or 1) for each in self.scatters])

    @cached_property
    def _means(self) -> Floats:
        """The groups' means, measured from the origin of the moments so that a large offset costs no digits."""
        return np.asarray((self.grouped.shifts + self.grouped.overall.offset)[:, self.columns])

    @cached_property
    def _centres(self) -> Floats:
        """The groups' means, where the pooled covariance matrix is the identity."""
        return np.asarray(self._means @ self._whitening)

    @cached_property
    def _whitening(self) -> Floats:
        within = self.grouped.within.take(self.columns)
        return np.asarray(within.whitening * np.sqrt(within.df))

    @cached_property
    def between(self) -> Floats:
        """The squared distances between the groups' means, by the pooled covariances."""
        return np.asarray(((self._centres[:, None] - self._centres) ** 2).sum(axis=2))

    def distances(self, rows: Floats) -> Floats:
        """Squared Mahalanobis distances from the groups' means."""
        return np.hstack([np.empty((len(self.priors), 0)), *map(self._distances, row_blocks(rows))])

    def _distances(self, block: Floats) -> Floats:
        centred = block - self.grouped.overall.origin
        centred = centred if len(self.columns) == block.shape[1] else centred[:, self.columns]
        if self.is_quadratic:
            pairs = zip(self._means, self.scatters, strict=True)
            return np.array([own.df * _squared((centred - mean) @ own.whitening) for mean, own in pairs])
        white = centred @ self._whitening
        return np.asarray(
            np.maximum(-2 * self._centres @ white.T + _squared(white) + _squared(self._centres)[:, None], 0)
        )

    def costs(self, distances: Floats) -> Floats:
        """−2 ln of the posterior probabilities, but for a term that is the same for all groups."""
        return np.asarray(distances + (self.log_determinants - 2 * np.log(self.priors))[:, None])

    def posteriors(self, distances: Floats) -> Floats:
        costs = self.costs(distances)
        odds = np.exp((costs.min(axis=0) - costs) / 2)
        return np.asarray(odds / odds.sum(axis=0))

    def costs_left_out(self, distances: Floats, codes: Integers) -> Floats:
        """As if the rule had been fitted without each case in turn. Meaningless for a case with no group.

        Leaving a case out changes its group's mean, and the scatter by a matrix of rank one, so the Sherman–Morrison
        formula gives the new distances from the old ones.
        """
        cases, size, df = np.arange(len(codes)), self.grouped.counts[codes], self._df[codes]
        own, stretch = distances[codes, cases], size / np.maximum(size - 1, 1)
        remainder = np.maximum(1 - stretch * own / df, _LEAST_REMAINDER)
        shrink = np.where(size > 1, (df - 1) / df, 1)
        new_own = np.where(size > 1, shrink * stretch**2 * own / remainder, np.inf)
        if self.is_quadratic:
            changed = distances.copy()
            new_own += np.log(remainder) - len(self.columns) * np.log(shrink)
        else:
            inner = (distances + own - self.between[:, codes]) / 2
            changed = shrink * (distances + inner**2 * (stretch / df / remainder))
        changed[codes, cases] = new_own
        return self.costs(changed)

    def assign(self, rows: Floats, codes: Integers) -> tuple[Integers, Integers]:
        """Each case's group by the rule, and by the rule fitted without it."""
        step = len(next(row_blocks(rows)))

        def assigned(start: int) -> list[Integers]:
            distances, own = self._distances(rows[start : start + step]), codes[start : start + step]
            return [self.costs(distances).argmin(axis=0), self.costs_left_out(distances, own).argmin(axis=0)]

        fitted, left_out = np.hstack(shared_out(assigned, range(0, len(rows), step)))
        return fitted, left_out

    def typicality(self, distances: Floats, codes: Integers, is_fitted: bool) -> Floats:
        """The chance that a normal case of the given group lies as far from its mean."""
        size, df, p = self.grouped.counts[codes], self._df[codes], len(self.columns)
        share = distances[codes, np.arange(len(codes))] / df
        if not is_fitted:
            return np.asarray(f_p(share * size / (size + 1) * (df - p + 1) / p, p, df - p + 1))
        share *= size / np.maximum(size - 1, 1)
        return np.asarray(f_p(share / np.maximum(1 - share, _LEAST_REMAINDER) * (df - p) / p, p, df - p))


def _squared(rows: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", rows, rows))


def folds(codes: Integers, seed: int) -> Integers:
    """Each group is dealt evenly among the folds. A case with no group is in none."""
    shuffled = np.random.default_rng(seed).permutation(np.flatnonzero(codes >= 0))
    dealt = np.full(len(codes), -1)
    dealt[shuffled[np.argsort(codes[shuffled], kind="stable")]] = np.arange(len(shuffled)) % FOLDS
    return dealt


@dataclass(frozen=True, eq=False)
class Trial:
    """Repeats the whole fit, the choice of variables included, on part of the cases."""

    matrix: Floats
    codes: Integers
    groups: Sequence[str]
    priors: Floats
    options: DiscriminantOptions

    def predicted(self, held: Booleans) -> Integers:
        """The groups of the held cases, by a rule that has seen none of them."""
        sizes = np.bincount(self.codes[~held & (self.codes >= 0)], minlength=len(self.priors))
        present = np.flatnonzero(sizes)
        if len(present) == 1:
            return np.repeat(present, held.sum())
        grouped = Grouped.of(self.matrix, np.where(held | (self.codes < 0), -1, np.cumsum(sizes > 0)[self.codes] - 1))
        rule = Rule(grouped, select(grouped, self.options)[0], self.priors[present], self.options.method == "quadratic")
        rule.checked([self.groups[at] for at in present.tolist()])
        return np.asarray(present[rule.costs(rule.distances(self.matrix[held])).argmin(axis=0)])

    def cross_validated(self, dealt: Integers) -> Integers:
        predicted = np.zeros(len(dealt), dtype=np.intp)
        for fold in track(range(count := int(dealt.max()) + 1), _("Cross-validation"), count):
            predicted[dealt == fold] = self.predicted(dealt == fold)
        return predicted
