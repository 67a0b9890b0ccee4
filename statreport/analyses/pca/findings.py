"""What the components show, in words."""

import numpy as np

from statreport.analyses.pca import phrases
from statreport.analyses.pca.compute import Pca
from statreport.analyses.pca.optional_tables import NOISE_RATIO, WEAK_RATIO
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _, joined, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.numerics.decomposition import kaiser_count
from statreport.ordination import adequacy, loadings
from statreport.plots.plane import largest

CERTAIN = 0.001
DOMINANT_SHARE = 0.5
POOR_COMMUNALITY = 0.5
SEPARATING_SHARE = 0.25
TURNED_DEGREES = 15.0
GROSS_OUTLIER = 2.0  # times a cut-off of the outlier map
_KEY_FACTORS, _READ_FACTORS = 3, 6
_EQUATION_TERMS = 12


def structured(result: Pca) -> bool:
    """Whether the variables are related beyond chance."""
    robust = result.solution.robust
    if result.options.matrix == "uncentered" or (robust and phrases.outlyingness(robust).max() > GROSS_OUTLIER):
        return True  # the mean, or the outliers, would decide the tests
    parallel = result.criteria.loc["parallel", "components"]
    try:
        p = float(result.adequacy["p"].iloc[0])
    except NotComputableError:
        n, size = result.effective_cases, result.active.p
        if result.spectrum.complete and result.spectrum.rank < min(n - 1, size):
            return True  # an exact dependence is no accident
        if result.chance_eigenvalues is None:  # Marchenko and Pastur's bound on the eigenvalues of noise
            return bool(result.spectrum.percent[0] / 100 * size > 1.05 * (1 + np.sqrt(size / n)) ** 2)
        return bool(parallel != 0)
    return p < CERTAIN or (p < adequacy.SIGNIFICANT and bool(parallel != 0))


def _no_structure() -> Message:
    return _(
        "The data show no structure beyond chance: random numbers would give principal components like these, so they "
        "should not be interpreted."
    )


def key(result: Pca) -> Prose:
    if not structured(result):
        yield _no_structure()
        return
    yield joined([phrases.carried(result), *_dominance(result)])
    for index in range(min(result.retained, _KEY_FACTORS)):
        yield Finding(f"meaning.F{index + 1}", _contrast(result, index), *_ends(result, index))
    if result.solution.robust:
        yield Finding("beside", phrases.robust_outliers(result))


def _contrast(result: Pca, index: int) -> Message:
    return loadings.contrast(result.names[index], result.loadings.iloc[:, index])


def _ends(result: Pca, index: int) -> list[Message]:
    """Where groups lie apart along a factor they say more than single cases do, and mere row numbers say little."""
    shown = result.shown
    values = shown.coordinates[:, index]
    sentences = []
    if shown.groups is not None and shown.groups.nunique() > 1:
        grouped = shown.groups.to_frame("group").assign(value=values).groupby("group", observed=True)["value"]
        means = grouped.mean()
        if (grouped.size() * (means - values.mean()) ** 2).sum() >= SEPARATING_SHARE * len(values) * values.var():
            separation = _(
                "It separates the groups, from {low} on the negative side to {high} on the positive.",
                low=str(means.idxmin()),
                high=str(means.idxmax()),
            )
            sentences.append(separation)
    if shown.names.dtype.kind != "i" or len(values) <= 60:
        sentences += loadings.ends_sentences(values, shown.names)
    return sentences


def _dominance(result: Pca) -> list[Message]:
    variances = result.solution.variances
    if (
        result.options.matrix != "covariance"
        or variances.max() <= max(DOMINANT_SHARE, 1.8 / len(variances)) * variances.sum()
    ):
        return []
    return [
        _(
            "The variable {name} alone has over half of that variance and so governs the first factor; if its unit is "
            "arbitrary, analyse correlations instead.",
            name=result.active.variables[int(variances.argmax())],
        )
    ]


def noise(result: Pca) -> Prose:
    if result.signal_to_noise is None:
        return
    ratios = result.signal_to_noise["ratio"]
    sentences = []
    if len(lost := ratios.index[ratios < NOISE_RATIO]):
        sentences.append(_("These variables are mostly noise: {names}.", names=listed(lost)))
    if len(weak := ratios.index[(ratios >= NOISE_RATIO) & (ratios <= WEAK_RATIO)]):
        sentences.append(_("These variables have a weak signal: {names}.", names=listed(weak)))
    advice = _("The advised weights are not applied unless they are given with {--weights}.")
    yield joined([*sentences, advice]) if sentences else _("Every variable with a detection limit has a clear signal.")


def suitability(result: Pca) -> Prose:
    try:
        yield from adequacy.findings(result.suitability)
    except NotComputableError as error:
        yield joined([error.message, _("Principal components don't need them, and are computed as usual.")])


def count(result: Pca) -> Prose:
    retained, kaiser = result.retained, kaiser_count(result.spectrum)
    if result.options.components:
        reason = _("This number was set by the author.")
    elif retained == kaiser:
        reason = _("This number follows the Kaiser criterion, which keeps the eigenvalues above the mean.")
    else:
        reason = _(
            "The Kaiser criterion gives {count}, but a report keeps from 2 to 10 factors unless told otherwise.",
            count=kaiser,
        )
    yield joined(
        [phrases.carried(result), reason, _agreement(result), *([] if structured(result) else [_no_structure()])]
    )


def _agreement(result: Pca) -> Message:
    counts = result.criteria["components"].dropna().astype(int)
    if counts.empty:
        return _("No criterion has an answer for these data.")
    if counts.nunique() == 1:
        return _("All the criteria that apply give {count}.", count=int(counts.iloc[0]))
    sentences = [
        _("The criteria disagree, giving from {least} to {most}.", least=int(counts.min()), most=int(counts.max()))
    ]
    parallel = int(counts.get("parallel", result.retained))
    if 0 < parallel < result.retained:
        caution = _(
            "Parallel analysis, the most reliable of them, gives {count}, so read the later factors with care.",
            count=parallel,
        )
        sentences.append(caution)
    elif parallel > result.retained:
        sentences.append(
            _(
                "Parallel analysis, the most reliable of them, gives {count}, so more factors may be worth a look.",
                count=parallel,
            )
        )
    return joined(sentences)


def meaning(result: Pca) -> Prose:
    if not structured(result):
        yield _(
            "The loadings are given for completeness; with no structure in the data, another sample would give others."
        )
        return
    for index in range(min(result.retained, _READ_FACTORS)):
        column = result.loadings.iloc[:, index]
        strongest = int(column.abs().argmax())
        detail = _(
            "It carries {percent:.2f}% of the variance, and its strongest loading is {loading:.2f} ({name}).",
            percent=result.spectrum.percent[index],
            loading=column.iloc[strongest],
            name=column.index[strongest],
        )
        yield Finding(f"F{index + 1}", _contrast(result, index), detail)
    shares = result.communalities.iloc[:, -1]
    if len(poor := shares[shares < POOR_COMMUNALITY].sort_values().index):
        yield _(
            "The retained factors explain less than half of each of these variables: {names}.", names=listed(poor, 8)
        )


def equations(result: Pca) -> Prose:
    for index in range(min(result.retained, _READ_FACTORS)):
        column = result.eigenvectors.iloc[:, index]
        kept = column.iloc[np.sort(largest(column.abs().to_numpy(), _EQUATION_TERMS))]
        terms: list[Text] = [result.names[index], "="]
        for place, (name, value) in enumerate(kept.items()):
            sign = "−\u00a0" if value < 0 else "+\u00a0" if place else ""
            terms.append(Message(sign + "{value:.4f}\u00a0·\u00a0{name}", {"value": abs(value), "name": name}))
        if rest := len(column) - len(kept):
            terms.append(ngettext("+ {n} smaller term", "+ {n} smaller terms", rest))
        yield Finding(f"F{index + 1}", *terms)


def cases(result: Pca) -> Prose:
    opening = _("Each case has a coordinate on each factor.")
    if not structured(result):
        yield opening
        return
    shown = result.shown
    yield opening
    for index in range(min(result.retained, _KEY_FACTORS)):
        values = shown.coordinates[:, index]
        low, high = int(values.argmin()), int(values.argmax())
        yield _(
            "{factor} runs from {least:.2f} (case {low}) to {most:.2f} (case {high}).",
            factor=result.names[index],
            least=values[low],
            low=str(shown.names[low]),
            most=values[high],
            high=str(shown.names[high]),
        )


def beside(result: Pca) -> Prose:
    if result.comparison is None:
        return
    angle = result.comparison["angle"].iloc[0]
    if not result.solution.robust:
        yield _(
            "These factors describe how cases vary inside their groups. The first lies {angle:.1f}° from the first "
            "factor of all cases together, which also takes in the differences between the groups.",
            angle=angle,
        )
    elif angle > TURNED_DEGREES:
        turned = _(
            "The first classical axis lies {angle:.1f}° from the robust one, so the choice of method matters.",
            angle=angle,
        )
        yield joined([phrases.robust_outliers(result), turned])
    else:
        yield joined(
            [
                phrases.robust_outliers(result),
                _("The first classical axis lies only {angle:.1f}° from the robust one.", angle=angle),
            ]
        )


FINDINGS: Findings[Pca] = named(key, noise, suitability, count, meaning, equations, cases, beside)
