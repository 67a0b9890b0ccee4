"""The registry. Each name is a folder here, a template, a command, a recipe step and a Python function."""

from importlib import import_module
from typing import Any

from statreport.analysis import Analysis

NAMES = (
    "describe",
    "compare",
    "outliers",
    "pca",
    "cluster",
    "kmeans",
    "fa",
    "reliability",
    "ca",
    "mca",
    "famd",
    "mds",
    "ica",
    "discriminant",
    "canonical",
    "rank",
    "regression",
)  # fmt: skip


def analysis(name: str) -> Analysis[..., Any, Any]:
    declared: Analysis[..., Any, Any] = import_module(f"{__name__}.{name}").ANALYSIS
    return declared
