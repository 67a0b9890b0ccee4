"""What k-means clustering shows, in words."""

import numpy as np

from statreport.analyses.kmeans.compute import KMeans
from statreport.clustering import findings as shared
from statreport.core.language import _, cite, listed
from statreport.core.presentation import Findings, Prose, named


def differences(result: KMeans) -> Prose:
    if result.count < 2 or not result.is_interpreted or result.describes_rest:
        return
    if result.medoids is not None:
        names = listed(result.medoids["medoid"])
        yield cite(
            _("The medoids, in the order of their clusters, are the cases {names}.", names=names), table="medoids"
        )
    else:
        share = result.fit["explained"].iloc[0]
        yield cite(_("The clusters account for {share:.1f}% of the total sum of squares.", share=share), table="anova")
    if result.count > 2 and result.medoids is None:
        apart = result.centre_distances.to_numpy() + np.diag(np.full(result.count, np.inf))
        first, second = divmod(int(apart.argmin()), result.count)
        nearest = _(
            "The nearest centres are those of clusters {first} and {second}, {distance:.3g} apart.",
            first=first + 1,
            second=second + 1,
            distance=apart[first, second],
        )
        yield cite(nearest, table="centre_distances")


FINDINGS: Findings[KMeans] = named(differences, centres=shared.division, **shared.FINDINGS)
