"""What k-means clustering shows, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.kmeans.compute import KMeans
from statreport.clustering import findings as shared
from statreport.clustering.validation import choice
from statreport.core.language import _, joined
from statreport.core.result import Finder, Finding


def centres(result: KMeans) -> Iterator[Finding]:
    method = _("k-means divides the cases so that they lie as near as possible to the centres of their clusters.")
    yield joined([method, *shared.outline(result), choice(result)])
    if result.count < 2:
        return
    sentences = [
        _(
            "The differences between the clusters make up {share:.2f}% of the variance.",
            share=result.fit["explained"].iloc[0],
        )
    ]
    if result.count > 2:
        apart = result.centre_distances.to_numpy() + np.diag(np.full(result.count, np.inf))
        first, second = divmod(int(apart.argmin()), result.count)
        nearest = _(
            "The nearest centres are those of clusters {first} and {second}, {distance:.4g} apart.",
            first=first + 1,
            second=second + 1,
            distance=apart[first, second],
        )
        sentences.append(nearest)
    yield joined(sentences)


FINDINGS: dict[str, Finder] = {**shared.FINDINGS, "centres": centres}
