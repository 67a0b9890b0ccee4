"""What k-means clustering shows, in words."""

import numpy as np

from statreport.analyses.kmeans.compute import KMeans
from statreport.clustering import findings as shared
from statreport.clustering.validation import choice
from statreport.core.language import _
from statreport.core.presentation import Finding, Findings, Prose, named


def centres(result: KMeans) -> Prose:
    method = _("k-means divides the cases so that they lie as near as possible to the centres of their clusters.")
    yield Finding("division", method, *shared.outline(result), choice(result))
    if result.count < 2:
        return
    yield _(
        "The differences between the clusters make up {share:.2f}% of the variance.",
        share=result.fit["explained"].iloc[0],
    )
    if result.count > 2:
        apart = result.centre_distances.to_numpy() + np.diag(np.full(result.count, np.inf))
        first, second = divmod(int(apart.argmin()), result.count)
        yield _(
            "The nearest centres are those of clusters {first} and {second}, {distance:.4g} apart.",
            first=first + 1,
            second=second + 1,
            distance=apart[first, second],
        )


FINDINGS: Findings[KMeans] = named(centres, **shared.FINDINGS)
