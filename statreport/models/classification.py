"""The classification matrix: observed groups in rows, predicted ones in columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from statreport.core.arrays import Floats, Integers
from statreport.core.language import Text, _
from statreport.core.table import Table, unused
from statreport.models.categories import crossed


@dataclass(frozen=True, eq=False)
class Classification:
    frame: pd.DataFrame  # counts

    @classmethod
    def of(cls, observed: Integers, predicted: Integers, groups: Sequence[str] | pd.Index) -> "Classification":
        """From the groups' numbers. A case whose observed group is negative isn't counted."""
        return cls(crossed(observed, predicted, list(groups), list(groups)))

    @property
    def sizes(self) -> Integers:
        return np.asarray(self.frame.sum(axis=1))

    @property
    def n(self) -> int:
        return int(self.sizes.sum())

    @property
    def correct(self) -> int:
        return int(np.trace(self.frame.to_numpy()))

    @property
    def accuracy(self) -> float:
        return self.correct / self.n

    @property
    def guessing(self) -> float:
        """The accuracy of putting every case in the largest group."""
        return int(self.sizes.max()) / self.n

    @property
    def error_rates(self) -> Floats:
        """The share of each group that is put in another; not a number for a group with no cases."""
        return np.asarray(1 - np.diag(self.frame) / np.where(self.sizes, self.sizes, np.nan))

    @property
    def p_beyond_guessing(self) -> float:
        """The one-sided binomial test that the accuracy is no better than `guessing`."""
        return float(special.bdtrc(self.correct - 1, self.n, self.guessing))

    def table(self, title: Text) -> Table:
        """As STATISTICA prints it: the percent correct comes first, and the totals last."""
        percent = unused("percent", self.frame.columns)
        shown = self.frame.copy()
        shown.insert(0, percent, 100 * (1 - self.error_rates))
        total = unused("total", self.frame.index)
        totals = pd.DataFrame([[100 * self.accuracy, *self.frame.sum()]], index=[total], columns=shown.columns)
        return Table(
            title,
            shown,
            _("Observed"),
            remark=_("Rows: observed groups; columns: predicted groups"),
            headers={percent: _("Percent correct")},
            row_names={total: _("Total")},
            decimals={percent: 1},
            footer=totals,
        )
