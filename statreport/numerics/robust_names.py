"""The robust estimates of a covariance matrix, as options and titles name them. It imports nothing heavy."""

from statreport.core.language import Text, _

ROBUST_NAMES: dict[str, Text] = {
    "bacon": "BACON",
    "mcd": "MCD",
    "trim": _("Multivariate trimming"),
    "mve": "MVE",
    "s": _("S-estimator"),
    "m": _("M-estimator"),
}
