"""Torgerson's classical scaling."""

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.frozen import frozen
from statreport.numerics.decomposition import leading_spectrum, svd_spectrum, symmetric_spectrum
from statreport.numerics.partitions import inner_products

_WHOLE_UP_TO = 300
_EPSILON = float(np.finfo(float).eps)


@frozen
class Classical:
    eigenvalues: Floats  # all that aren't zero, falling, the negative ones last
    points: Floats  # on the leading dimensions

    @property
    def rank(self) -> int:
        return int((self.eigenvalues > 0).sum())


def of_points(centred: Floats, wanted: int, noise: float) -> Classical:
    """Euclidean distances give back the principal components, which cost far less than the n x n matrix."""
    spectrum = svd_spectrum(centred, noise=noise)
    return Classical(spectrum.eigenvalues, centred @ spectrum.vectors[:, :wanted])


def of_distances(distances: Floats, wanted: int) -> Classical:
    products = inner_products(np.square(distances))
    eigenvalues: Floats
    if len(products) > max(_WHOLE_UP_TO, 10 * wanted):
        eigenvalues = np.linalg.eigvalsh(products)[::-1]
        leading, vectors = leading_spectrum(products, min(wanted, int((eigenvalues > _noise(eigenvalues)).sum())))
        # Lanczos iteration may miss a repeated eigenvalue, which a regular grid or a circle has.
        if not np.allclose(leading, eigenvalues[: len(leading)], rtol=0, atol=1e-9 * eigenvalues[0]):
            vectors = symmetric_spectrum(products)[1]
    else:
        eigenvalues, vectors = symmetric_spectrum(products)
    real = eigenvalues[np.abs(eigenvalues) > _noise(eigenvalues)]
    count = min(wanted, int((real > 0).sum()))
    return Classical(real, vectors[:, :count] * np.sqrt(real[:count]))


def _noise(eigenvalues: Floats) -> float:
    return 8 * len(eigenvalues) * _EPSILON * float(eigenvalues[0])
