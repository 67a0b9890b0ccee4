"""The tables of the independent component analysis."""

from dataclasses import replace

import pandas as pd

from statreport.analyses.ica.compute import IndependentComponents
from statreport.core.language import Message, _
from statreport.core.measures import measures
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Table
from statreport.ordination.eigenvalues import spectrum_decimals
from statreport.ordination.loadings import axes_table, loadings_table, telling_limit


def statistics(result: IndependentComponents) -> Table:
    return measures(
        _("The sources and their distributions"),
        result.statistics,
        own={
            "autocorrelation": (_("Autocorrelation"), 3),
            "departure": (_("Departure from normality"), 2),
            "chance": (_("Chance level"), 2),
            "gaussian": _("Looks Gaussian"),
        },
        remark=_("Marked sources are clearly non-Gaussian; a normal distribution has kurtosis 0"),
        row_names=dict(zip(result.keys, result.names, strict=True)),
        marked=lambda part: ~result.statistics.loc[part.index, ["gaussian"]].to_numpy() & (part.columns == "departure"),
    )


def fit(result: IndependentComponents) -> Table:
    own = {"sources": _("Number of sources"), "iterations": _("Iterations"), "converged": _("Converged")}
    return measures(_("Convergence of FastICA"), result.fit, own=own)


def loadings(result: IndependentComponents) -> Table:
    title, limit = _("Correlations of variables and sources"), telling_limit(result.loadings)
    remark = _("Marked correlations are beyond ±{limit:.2f}", limit=limit)
    return loadings_table(title, result.loadings, result.names, limit, remark=remark)


def _coefficients(result: IndependentComponents, frame: pd.DataFrame, title: Message, remark: Message) -> Table:
    decimals = spectrum_decimals(frame)
    return replace(loadings(result), title=title, frame=frame, remark=remark, decimals=decimals, marked=None)


def mixing(result: IndependentComponents) -> Table:
    return _coefficients(result, result.mixing, _("Mixing matrix"), _("In the variables' own units"))


def unmixing(result: IndependentComponents) -> Table:
    return _coefficients(result, result.unmixing, _("Unmixing matrix"), _("Weights of the centred variables"))


def sources(result: IndependentComponents) -> Table:
    return axes_table(_("Values of the sources"), result.sources, _("Case"), result.names, per_case=True)


TABLES: Tables[IndependentComponents] = named(fit, statistics, loadings, mixing, unmixing, sources)


def summary(result: IndependentComponents) -> Summary:
    yield fit(result)
    yield statistics(result)
    yield mixing(result)
