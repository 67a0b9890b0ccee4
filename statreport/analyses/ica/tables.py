"""The tables of the independent component analysis."""

from dataclasses import replace

from statreport.analyses.ica.compute import IndependentComponents
from statreport.core.language import Message, _, pgettext
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Table
from statreport.ordination.eigenvalues import STRONG_LOADING, spectrum_decimals
from statreport.ordination.loadings import loadings_table, named_columns, strongest_rows


def statistics(result: IndependentComponents) -> Table:
    return Table(
        _("The sources and their distributions"),
        result.statistics,
        remark=_("Marked sources are clearly not Gaussian"),
        headers={
            "percent": _("% total variance"),
            "skewness": _("Skewness"),
            "kurtosis": _("Kurtosis"),
            "autocorrelation": _("Autocorrelation"),
            "departure": _("Departure from normality"),
            "chance": _("Chance level"),
            "gaussian": _("Looks Gaussian"),
        },
        row_names=dict(zip(result.keys, result.names, strict=True)),
        decimals={"percent": 2, "skewness": 3, "kurtosis": 3, "autocorrelation": 3, "departure": 2, "chance": 2},
        marked=lambda part: ~result.statistics.loc[part.index, ["gaussian"]].to_numpy() & (part.columns == "departure"),
    )


def fit(result: IndependentComponents) -> Table:
    return Table(
        _("The course of FastICA"),
        result.fit,
        headers={
            "sources": _("Number of sources"),
            "percent": _("% total variance"),
            "iterations": _("Iterations"),
            "converged": _("Converged"),
        },
        row_names={"value": pgettext("table row", "Value")},
        decimals={"percent": 2},
    )


def loadings(result: IndependentComponents) -> Table:
    table = loadings_table(_("Correlations of variables and sources"), result.loadings, result.names)
    remark = _("Marked correlations are beyond ±{limit:.2f}", limit=STRONG_LOADING)
    return replace(table, remark=remark, telling_remark=_("They are the ones most closely tied to the sources."))


def _coefficients(result: IndependentComponents, name: str, title: Message, remark: Message) -> Table:
    frame = getattr(result, name)
    decimals = spectrum_decimals(frame)
    return replace(loadings(result), title=title, frame=frame, remark=remark, decimals=decimals, marked=None)


def mixing(result: IndependentComponents) -> Table:
    return _coefficients(result, "mixing", _("Mixing matrix"), _("In the variables' own units"))


def unmixing(result: IndependentComponents) -> Table:
    return _coefficients(result, "unmixing", _("Unmixing matrix"), _("Weights of the centred variables"))


def sources(result: IndependentComponents) -> Table:
    return Table(
        _("Values of the sources"),
        result.sources,
        _("Case"),
        headers=named_columns(result.sources, result.names),
        decimals=5,
        per_case=True,
        telling=lambda count: strongest_rows(result.sources.to_numpy(), count),
        telling_remark=_("They are the ones with the highest and lowest values."),
    )


TABLES: Tables[IndependentComponents] = named(fit, statistics, loadings, mixing, unmixing, sources)


def summary(result: IndependentComponents) -> Summary:
    yield fit(result)
    yield statistics(result)
    yield mixing(result)
