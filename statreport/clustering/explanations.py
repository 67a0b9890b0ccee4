"""The formulas of any set of clusters, each with one value worked out."""

from collections.abc import Iterator

import numpy as np

from statreport.clustering.partition import Partition
from statreport.core.chart import Formula
from statreport.core.language import _
from statreport.core.presentation import Explanation, Explanations, named


def profiles(result: Partition) -> Iterator[Explanation]:
    if not result.has_means or result.count < 2:
        return
    column = int(result.separation.to_numpy().argmax())
    yield Explanation(
        _("A cluster's standardized mean says how many standard deviations it lies from the mean of all cases."),
        Formula(r"\bar{z}_c = \frac{\bar{x}_c - \bar{x}}{s}"),
        _(
            "For cluster 1 and the variable {name}: ({own:.6g} − {mean:.6g}) / {sd:.6g} = {z:.3f}.",
            name=result.dataset.variables[column],
            own=result.means.iloc[column, 0],
            mean=result.moments.mean[column],
            sd=result.moments.deviations[column],
            z=result.standardized_means.iloc[column, 0],
        ),
    )


def quality(result: Partition) -> Iterator[Explanation]:
    found = result.silhouettes
    if not (found.widths > 0).any():
        return
    row = int(np.argmax(found.widths > 0))
    yield Explanation(
        _(
            "An object's silhouette compares a, its mean distance from the other members of its cluster, with b, its "
            "mean distance from the members of the nearest other cluster."
        ),
        Formula(r"s = \frac{b - a}{\max(a,\ b)}"),
        _(
            "For the object {name}: ({beyond:.5g} − {within:.5g}) / {beyond:.5g} = {width:.3f}.",
            name=str(result.objects.names[result.judged[row]]),
            beyond=found.beyond[row],
            within=found.within[row],
            width=found.widths[row],
        ),
    )


EXPLANATIONS: Explanations[Partition] = named(profiles, quality)
