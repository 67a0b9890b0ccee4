"""Words for the values that options take. A value that isn't here is shown as the command line spells it."""

from statreport.analyses.cluster.options import LINKAGE_NAMES
from statreport.core.language import LANGUAGES, Text, _
from statreport.core.options import Option

# The reader takes any sign or encoding; these are the usual ones.
READING_CHOICES: dict[str, dict[str, Text]] = {
    "separator": {",": _("comma"), ";": _("semicolon"), "tab": _("tab"), "space": _("space"), "|": "|"},
    "decimal": {",": _("comma"), ".": _("point")},
    "encoding": {
        "utf-8": "UTF-8",
        "utf-16": "UTF-16",
        "cp1250": "Windows-1250",
        "iso8859-2": "ISO 8859-2",
        "cp1252": "Windows-1252",
    },
}

# By value; or by option and value, where one word has several meanings.
_LABELS: dict[str | tuple[str, str], Text] = {
    **{("language", code): language.name for code, language in LANGUAGES.items()},
    "none": _("None"),
    "standard": _("Standard"),
    "brief": _("Brief"),
    "full": _("Full"),
    "a4": "A4",
    "letter": "Letter",
    "weasyprint": "WeasyPrint",
    "plutoprint": "PlutoPrint",
    "data": _("Cases by variables"),
    "distances": _("Distance matrix"),
    "correlations": _("Correlation matrix"),
    "casewise": _("Casewise deletion"),
    ("missing", "mean"): _("Mean substitution"),
    ("missing", "pca"): _("Iterative PCA"),
    "log": _("Logarithms"),
    "rank": _("Ranks"),
    "auto": _("Automatic"),
    "yes": _("Yes"),
    "no": _("No"),
    ("matrix", "correlation"): _("Based on correlations"),
    "covariance": _("Based on covariances"),
    "uncentered": _("Based on uncentred cross-products"),
    "within": _("Based on within-group covariances"),
    "robpca": "ROBPCA",
    "rapca": "RAPCA",
    "mcd": "MCD",
    "bacon": "BACON",
    "trim": _("Multivariate trimming"),
    "svd": _("As in STATISTICA and R"),
    "largest": _("Largest coefficient positive"),
    "standardized": _("Standardized values"),
    "raw": _("Raw values"),
    "components": _("Principal components"),
    "euclidean": _("Euclidean distances"),
    "sqeuclidean": _("Squared Euclidean distances"),
    "manhattan": _("City-block (Manhattan) distances"),
    "chebyshev": _("Chebychev distances"),
    ("distance", "correlation"): _("Distances 1 − r"),
    "power": _("Power distances"),
    "disagreement": _("Shares of unequal values"),
    **{("linkage", linkage): name for linkage, name in LINKAGE_NAMES.items()},
    "cases": _("Cases"),
    "variables": _("Variables"),
    "both": _("Cases and variables"),
    "horizontal": _("Horizontal"),
    "vertical": _("Vertical"),
    "pc": _("Principal components"),
    "paf": _("Principal axes"),
    "minres": _("Minimum residuals"),
    "ml": _("Maximum likelihood"),
    **{rotation: rotation.capitalize() for rotation in ("varimax", "quartimax", "equamax", "oblimin", "promax")},
    "classical": _("Classical scaling"),
    "nonmetric": _("Non-metric scaling"),
}


def reading_label(option: str, found: str) -> Text:
    """What the reader found, in the words of the field's list."""
    return READING_CHOICES.get(option, {}).get({"\t": "tab", " ": "space"}.get(found, found), found)


def choice_label(option: Option, value: str) -> Text:
    return _LABELS.get((option.name, value)) or _LABELS.get(value, value)
