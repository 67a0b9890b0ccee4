"""The PCA's tables."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from statreport.analyses.pca import phrases
from statreport.analyses.pca.compute import Pca
from statreport.analyses.pca.criteria import LARGEST_RESIDUAL
from statreport.analyses.pca.optional_tables import WEAK_RATIO
from statreport.core.errors import NotComputableError
from statreport.core.language import Text, _, joined
from statreport.core.measures import Measure, keeping_largest, measures
from statreport.core.presentation import Summary, TableMaker, Tables, per_case
from statreport.core.table import Table, component_keys, off_diagonal
from statreport.ordination import adequacy
from statreport.ordination.eigenvalues import eigenvalue_table, spectrum_decimals
from statreport.ordination.loadings import axes_table, loadings_table, named_columns


def eigenvalues(result: Pca) -> Table:
    return eigenvalue_table(phrases.eigenvalues_of(result), result.eigenvalues, remark=phrases.active_only(result))


def criteria(result: Pca) -> Table:
    names = {
        "kaiser": _("Kaiser criterion"),
        "elbow": _("Scree plot"),
        "variance": _("Cumulative variance: at least {limit:g}%", limit=result.options.variance_share),
        "residual": _("Residual correlations: all below {limit:g}", limit=LARGEST_RESIDUAL),
        "broken_stick": _("Broken-stick model"),
        "parallel": _("Parallel analysis"),
    }
    return Table(
        _("Criteria for the number of factors"),
        result.criteria,
        _("Criterion"),
        remark=_("Marked criteria give the number retained"),
        headers={"components": _("Factors")},
        row_names=names,
        decimals=0,
        marked=lambda part: part == result.retained,
    )


def loadings(result: Pca) -> Table:
    uncentred = result.options.matrix == "uncentered"
    title = _("Factor loadings, as cosines") if uncentred else _("Factor loadings (factor-variable correlations)")
    return loadings_table(title, result.loadings, result.names)


def supplementary_loadings(result: Pca) -> Table | None:
    frame = result.supplementary_loadings
    return None if frame is None else loadings_table(_("Loadings of supplementary variables"), frame, result.names)


def communalities(result: Pca) -> Table:
    frame, remark = result.communalities, _("Cumulated over the factors")
    headers = {key: _("Up to factor {number}", number=number) for number, key in enumerate(frame, 1)}
    return Table(_("Communalities"), frame, _("Variable"), remark=remark, headers=headers, decimals=6)


def _square(result: Pca, title: Text, frame: pd.DataFrame | None) -> Table | None:
    if frame is None:
        return None
    plain = result.options.matrix == "correlation"
    return Table(title, frame, _("Variable"), remark=phrases.basis(result), decimals=3 if plain else None)


def residual(result: Pca) -> Table | None:
    table = _square(result, _("Residual matrix"), result.residual)
    deviations = pd.Series(np.sqrt(result.solution.variances), result.active.variables)

    def large(part: pd.DataFrame) -> object:
        limits = LARGEST_RESIDUAL * np.outer(deviations[part.index], deviations[part.columns])
        return (part.abs() > limits) & off_diagonal(part)

    remark = _("Marked residuals, as correlations, are beyond ±{limit:.2f}", limit=LARGEST_RESIDUAL)
    return table and replace(table, marked=large, remark=remark)


def reconstruction(result: Pca) -> Table | None:
    own: dict[str, Measure] = {
        "dropped": _("Sum of dropped eigenvalues"),
        "mean_squared_error": _("Mean squared error"),
        "percent": (_("% of variance lost"), 2),
    }
    frame = result.reconstruction
    return None if frame is None else measures(_("Reconstruction error"), frame, _("Factors"), own)


def _interval_remark(result: Pca) -> Text:
    found = result.intervals
    if found.samples < found.drawn:
        return _("95% intervals; usable bootstrap samples: {used} of {count}", used=found.samples, count=found.drawn)
    return _("95% intervals; bootstrap samples: {count}", count=found.drawn)


def eigenvalue_intervals(result: Pca) -> Table:
    title, names = _("Bootstrap intervals of the eigenvalues"), named_columns(result.loadings, result.names)
    return measures(title, result.eigenvalue_intervals, _("Factor"), remark=_interval_remark(result), row_names=names)


def loading_intervals(result: Pca) -> Table:
    frame = result.loading_intervals
    headers = dict(named_columns(result.loadings, result.names))
    sure = pd.DataFrame(False, frame.index, frame.columns)
    for key in component_keys(result.retained):
        headers |= {f"{key}_low": _("Lower limit"), f"{key}_high": _("Upper limit")}
        sure[key] = frame[f"{key}_low"] * frame[f"{key}_high"] > 0
    remark = joined([_interval_remark(result), _("Marked loadings have an interval without zero")], ". ")
    table = Table(_("Bootstrap intervals of the loadings"), frame, _("Variable"), remark=remark, headers=headers)
    return replace(table, decimals=3, marked=lambda part: sure.loc[part.index, part.columns])


def group_differences(result: Pca) -> Table | None:
    if (frame := result.group_differences) is None:
        return None
    own: dict[str, Measure] = {"df1": _("df between"), "df2": _("df within"), "percent": ("ε² (%)", 1)}
    title, names = _("Analysis of variance of the factors by group"), named_columns(result.loadings, result.names)
    return measures(title, frame, _("Factor"), own, row_names=names)


def signal_to_noise(result: Pca) -> Table | None:
    if (frame := result.signal_to_noise) is None:
        return None
    own: dict[str, Measure] = {
        "limit": _("Detection limit"),
        "below": _("Values below it"),
        "ratio": ("S/N", 2),
        "weight": (_("Recommended weight"), 2),
    }
    remark = _("Marked ratios are at most {limit:g}", limit=WEAK_RATIO)
    table = measures(_("Signal-to-noise ratios"), frame, _("Variable"), own, remark=remark)
    return replace(table, marked=lambda part: (part <= WEAK_RATIO) & (part.columns == "ratio"))


def comparison(result: Pca) -> Table | None:
    if (frame := result.comparison) is None:
        return None
    solutions, names = phrases.compared(result), named_columns(result.loadings, result.names)
    own: dict[str, Measure] = {"angle": (_("Angle in degrees"), 1)}
    for prefix, solution in zip(("", "baseline_"), solutions, strict=True):
        own[f"{prefix}eigenvalue"] = _("{solution}: eigenvalue", solution=solution)
        own[f"{prefix}percent"] = _("{solution}: % of variance", solution=solution), 2
    return measures(joined(solutions, " / "), frame, _("Factor"), own, row_names=names)


def robust_distances(result: Pca) -> Table | None:
    frame, robust = result.robust_distances, result.solution.robust
    if frame is None or robust is None:
        return None
    cuts = pd.Series([robust.score_limit, robust.orthogonal_limit, 1], frame.columns)
    return Table(
        _("Distances from the robust components"),
        frame,
        _("Case"),
        remark=_("Marked distances exceed their critical value"),
        headers=dict(zip(frame, [_("Score distance"), _("Orthogonal distance"), _("Outlier")], strict=True)),
        marked=lambda part: part.astype(float) > cuts[part.columns],
        **keeping_largest(robust.outlyingness, _("They are the most outlying ones.")),
    )


def _by_component(title: Text, name: str, corner: Text, decimals: int, like: str = "") -> TableMaker[Pca]:
    """Shortened tables keep the same rows as the table that they are `like`."""

    def table(result: Pca) -> Table | None:
        if (frame := getattr(result, name)) is None:
            return None
        look = {"remark": phrases.basis(result), "decimals": spectrum_decimals(frame, decimals)}
        return replace(axes_table(title, getattr(result, like or name), corner, result.names, **look), frame=frame)

    return table


_cases = partial(_by_component, corner=_("Case"), decimals=5, like="coordinates")
_variables = partial(_by_component, corner=_("Variable"), decimals=6, like="loadings")

TABLES: Tables[Pca] = {
    "signal_to_noise": signal_to_noise,
    "adequacy": adequacy.overall_table,
    "variable_adequacy": adequacy.variable_table,
    "eigenvalues": eigenvalues,
    "criteria": criteria,
    "reconstruction": reconstruction,
    "eigenvalue_intervals": eigenvalue_intervals,
    "eigenvectors": _variables(_("Eigenvectors"), "eigenvectors"),
    "loadings": loadings,
    "loading_intervals": loading_intervals,
    "supplementary_loadings": supplementary_loadings,
    "variable_contributions": _variables(_("Contributions of variables"), "variable_contributions"),
    "communalities": communalities,
    "reproduced": lambda result: _square(result, _("Reproduced matrix"), result.reproduced),
    "residual": residual,
    "coordinates": per_case(_cases(_("Factor coordinates of cases"), "coordinates")),
    "extreme_coordinates": _cases(_("Factor coordinates of the most extreme cases"), "extreme_coordinates", like=""),
    "supplementary_coordinates": per_case(
        _cases(_("Factor coordinates of supplementary cases"), "supplementary_coordinates", like="")
    ),
    "supplementary_categories": _by_component(
        _("Centres of supplementary categories"), "supplementary_categories", _("Category"), 5
    ),
    "scores": _cases(_("Factor scores"), "scores"),
    "score_coefficients": _variables(_("Factor score coefficients"), "score_coefficients"),
    "case_contributions": _cases(_("Contributions of cases, in %"), "case_contributions", decimals=4),
    "case_cos2": _cases(_("Squared cosines of cases"), "case_cos2", decimals=6),
    "group_differences": group_differences,
    "robust_distances": robust_distances,
    "comparison": comparison,
}


def summary(result: Pca) -> Summary:
    size = _("Cases: {cases}. Variables: {variables}.", cases=result.active.analysed, variables=result.active.p)
    yield joined([size, phrases.explained(result, result.retained)])
    shown = eigenvalues, loadings, supplementary_loadings, TABLES["supplementary_coordinates"]
    yield from filter(None, (make(result) for make in (*shown, signal_to_noise, comparison)))
    if result.solution.robust:
        yield phrases.robust_outliers(result)
    if result.options.bootstrap:
        try:
            yield eigenvalue_intervals(result)
        except NotComputableError as error:
            yield error.message
