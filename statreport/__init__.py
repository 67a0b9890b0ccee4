"""Statistical reports in the style of STATISTICA. Names are loaded on first use, so importing costs nothing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

_HOMES = {
    "Comment": "core.comment",
    "Report": "report",
    "StatreportError": "core.errors",
    "explore": "exploration",
    "plot": "report",
    "run": "recipe",
    "summary": "report",
}

if TYPE_CHECKING:
    from statreport.analyses.ca import ca as ca
    from statreport.analyses.cluster import cluster as cluster
    from statreport.analyses.describe import describe as describe
    from statreport.analyses.fa import fa as fa
    from statreport.analyses.ica import ica as ica
    from statreport.analyses.kmeans import kmeans as kmeans
    from statreport.analyses.mca import mca as mca
    from statreport.analyses.mds import mds as mds
    from statreport.analyses.outliers import outliers as outliers
    from statreport.analyses.pca import pca as pca
    from statreport.core.comment import Comment as Comment
    from statreport.core.errors import StatreportError as StatreportError
    from statreport.exploration import explore as explore
    from statreport.recipe import run as run
    from statreport.report import Report as Report
    from statreport.report import plot as plot
    from statreport.report import summary as summary
else:

    def __getattr__(name: str) -> Any:
        if name in _HOMES:
            return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        if name == "__all__":
            return [*_HOMES, *import_module(f"{__name__}.analyses").NAMES]
        if name in import_module(f"{__name__}.analyses").NAMES:
            return getattr(import_module(f"{__name__}.analyses.{name}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __getattr__("__all__")
