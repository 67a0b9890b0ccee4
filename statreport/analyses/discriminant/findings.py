"""How the groups differ, and how well cases are classified, in words."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from statreport.analyses.discriminant.compute import STRICT_ALPHA, SURE, Discriminant
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _, about, cite, joined, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.core.table import row_values
from statreport.models.covariances import BOX_ALPHA
from statreport.models.roots import CASES_PER_VARIABLE, MOST_READ, NAMED, how_many, overlapping, profile
from statreport.numerics.normality import sampling_notes
from statreport.numerics.significance import ALPHA
from statreport.ordination.loadings import sides

_FLATTERED, _BETTER = 10, 2  # percentage points
_ACCURACY = {
    "chance": _(
        "In cross-validation {percent:.1f}% of the cases are classified correctly, which is not reliably better "
        "than the {guessing:.1f}% of always guessing the largest group."
    ),
    "balanced": _(
        "With the given priors, cross-validation recognizes {balanced:.1f}% of a group on average, which is more "
        "than chance would. Of all cases it classifies {percent:.1f}% correctly, against {guessing:.1f}% by always "
        "guessing the largest group."
    ),
    "better": _(
        "In cross-validation {percent:.1f}% of the cases are classified correctly, against {guessing:.1f}% by "
        "always guessing the largest group."
    ),
}


def headline(result: Discriminant) -> Iterator[Finding]:
    if result.no_model:
        yield Finding("groups", result.no_model)
        return
    yield Finding("variables", _separation(result))
    yield Finding("classification", result.no_rule or _accuracy(result), *_missed(result), vital=True)


def key(result: Discriminant) -> Prose:
    yield from headline(result)
    if result.unusable[2]:
        yield Finding("groups.separating", result.separating_note, vital=True)
    if result.success == "moderate" and len(result.names) == 2 and not result.missed:
        yield Finding("classification.errors", *_confusion(result))
    if result.separation == "significant" and len(result.used) > 1 and (leader := _leader(result)):
        yield Finding("variables.leader", cite(leader, table="variables"))
    if result.ungrouped and not result.no_rule:
        yield Finding("predictions", _assigned(result))


def _separation(result: Discriminant) -> Message:
    if result.separation == "none" and result.options.selects:
        sentence = _(
            "Once the search for variables is allowed for, the groups defined by {name} show no significant "
            "difference in their means ({p:p})."
        )
    elif result.separation == "none":
        sentence = _(
            "The groups defined by {name} show no significant difference in their means (Wilks' Λ = {wilks:.3g}, "
            "{p:p})."
        )
    else:
        sentence = _(
            "The groups defined by {name} differ significantly in their means (Wilks' Λ = {wilks:.3g}, {p:p})."
        )
    values = {"name": result.dataset.grouping, "wilks": result.fit["wilks"].item(), "p": result.p_value}
    return cite(sentence.filled(**values), table="fit")


def _accuracy(result: Discriminant) -> Message:
    sentence = _ACCURACY.get(result.success, _ACCURACY["better"])
    return cite(sentence.filled(**row_values(result.accuracy)), table="accuracy")


def _missed(result: Discriminant) -> Iterator[Message]:
    if (result.classifies or (result.separation == "significant" and not result.no_rule)) and result.missed:
        yield about(
            "Most cases of the group {names} are misclassified.",
            "Most cases of the groups {names} are misclassified.",
            result.missed,
            NAMED,
        )


def groups(result: Discriminant) -> Prose:
    sizes = result.groups["size"]
    if sizes.nunique() == 1:
        sentence = _("The groups are equally large, each with N = {size}.", size=sizes.max())
    else:
        values = {"smallest": sizes.idxmin(), "least": sizes.min(), "largest": sizes.idxmax(), "most": sizes.max()}
        sentence = _(
            "The smallest group is {smallest} (N = {least}) and the largest is {largest} (N = {most}).", **values
        )
    yield cite(sentence, table="groups")
    tests = result.univariate.dropna()
    if len(tests) > 1 and tests["p"].min() * len(tests) < ALPHA:
        best = str(tests["f"].idxmax())
        row = result.means.T[best]
        sentence = _(
            "Taken one at a time, the variable that differs most is {name}: its mean is lowest in the group {low} "
            "({least:.4g}) and highest in the group {high} ({most:.4g}).",
            name=best,
            low=row.idxmin(),
            least=row.min(),
            high=row.idxmax(),
            most=row.max(),
        )
        yield cite(sentence, table="means")
    if result.no_model:
        yield Finding("model", result.no_model)


def assumptions(result: Discriminant) -> Prose:
    yield Finding("normality", *_normality(result))
    yield Finding("covariances", *_covariances(result))


def _normality(result: Discriminant) -> Iterator[Message]:
    yield _("The tests and the posterior probabilities assume that each group is normally distributed.")
    if result.shape == "untested":
        yield _("The groups are too small for this to be tested.")
    elif result.shape == "normal":
        yield cite(_("The Shapiro–Wilk tests find no significant departure from that."), table="normality")
    else:
        names = listed(result.used[result.not_normal.any(axis=1)], NAMED)
        rejected = _("The Shapiro–Wilk test rejects normality in at least one group for {names}.", names=names)
        yield cite(rejected, table="normality")
        yield _("The probabilities are therefore approximate; cross-validation does not rest on this assumption.")
    yield from sampling_notes(result.grouped.counts.max(), in_groups=True)
    if not result.no_rule and len(far := result.outlying):
        yield about(
            "The case {names} lies unusually far from the centre of its own group.",
            "The cases {names} lie unusually far from the centres of their own groups.",
            far,
            NAMED,
        )


def _covariances(result: Discriminant) -> Iterator[Message]:
    if result.options.method == "linear":
        yield _("The linear method also assumes that all groups have the same covariance matrix.")
    else:
        yield _(
            "The quadratic rule lets each group have its own covariance matrix; the roots and their tests pool them."
        )
    try:
        values = row_values(result.box) | {"alpha": BOX_ALPHA}
    except NotComputableError as error:
        yield joined([error.message])
        return
    equal = _("Box's test does not reject equal covariance matrices at the level {alpha:g} (M = {m:.2f}; {p:p}).")
    unequal = _("Box's test rejects equal covariance matrices (M = {m:.2f}; {p:p}).")
    yield cite((equal if result.covariances == "equal" else unequal).filled(**values), table="box")
    if result.covariances == "equal" and result.options.method == "linear":
        return
    with suppress(NotComputableError):
        percent = row_values(result.rules[["percent"]].T)
        yield _(
            "In cross-validation the quadratic rule, which allows unequal matrices, classifies {quadratic:.1f}% of "
            "the cases correctly, and the linear rule {linear:.1f}%.",
            **percent,
        )
        if result.options.method == "linear" and percent["quadratic"] > percent["linear"] + _BETTER:
            yield _("The quadratic rule classifies these cases better: try {--method quadratic}.")


def variables(result: Discriminant) -> Prose:
    if result.options.selects:
        yield Finding("selection", *_selection(result))
        yield _separation(result)
    else:
        kept = _(
            "The hypothesis that all groups have the same means is not rejected at the 5% level "
            "(Wilks' Λ = {wilks:.3g}, F = {f:.2f}, {p:p})."
        )
        rejected = _(
            "The hypothesis that all groups have the same means is rejected at the 5% level "
            "(Wilks' Λ = {wilks:.3g}, F = {f:.2f}, {p:p})."
        )
        yield cite((kept if result.separation == "none" else rejected).filled(**row_values(result.fit)), table="fit")
    if result.separation == "none":
        yield _("Roots that aren't significant are not interpreted; {--detail full} prints their tables all the same.")
    elif len(result.used) > 1:
        yield from _contributions(result)
        yield from overlapping(result.variables["tolerance"])


def _selection(result: Discriminant) -> Iterator[Message]:
    chosen = _(
        "Stepwise selection keeps {kept} of the {count} variables: {names}.",
        kept=len(result.used),
        count=result.dataset.p,
        names=listed(result.used),
    )
    yield cite(chosen, table="steps")
    yield _(
        "They were chosen for separating these very cases, so their F and p values and those of the roots look better "
        "than they are. The verdict on the whole model and the cross-validation allow for that."
    )


def _leader(result: Discriminant) -> Message | None:
    summary = result.variables
    if summary["p"].min() >= ALPHA:
        return None
    return _(
        "The variable that adds most to the others in telling the groups apart is {name} (F = {f:.2f}).",
        name=summary["f"].idxmax(),
        f=summary["f"].max(),
    )


def _contributions(result: Discriminant) -> Iterator[Message]:
    if not (leader := _leader(result)):
        yield cite(_("No single variable adds significantly to what the others tell."), table="variables")
        return
    yield cite(leader, table="variables")
    if idle := list(result.used[result.variables["p"] >= ALPHA]):
        yield about(
            "The variable {names} adds nothing significant once the others are known.",
            "The variables {names} each add nothing significant once all the others are known.",
            idle,
            NAMED,
        )
    elif not result.options.selects:
        yield _("Every variable makes a significant contribution of its own.")


def roots(result: Discriminant) -> Prose:
    if not result.interpreted:
        yield _("The groups' means don't differ significantly, so the roots are not interpreted.")
        return
    first = result.roots.iloc[0]
    if result.count == 1:
        sentence = _(
            "There is a single root, and its canonical correlation with the groups is {r:.2f}.", r=first["canonical_r"]
        )
        yield cite(sentence, table="roots")
    else:
        yield from how_many(result.roots)
        yield _(
            "The first root carries {percent:.1f}% of the discrimination, and its canonical correlation with the "
            "groups is {r:.2f}.",
            percent=first["percent"],
            r=first["canonical_r"],
        )
    for index, root in enumerate(result.roots.index[: min(result.interpreted, MOST_READ)]):
        yield Finding(root, *_meaning(result, index))
    if len(result.names) > 2:
        yield Finding("pairs", *_pairs(result))


def _meaning(result: Discriminant, index: int) -> Iterator[Message]:
    """The groups in the middle third of the root are left unnamed."""
    ordered = result.centroids.iloc[:, index].set_axis(result.titles).sort_values(ascending=False, kind="stable")
    third = np.ptp(ordered) / 3
    high = listed(ordered.index[ordered >= ordered.max() - third], NAMED)
    low = listed(ordered.index[ordered <= ordered.min() + third][::-1], NAMED)
    split = _(
        "{root} separates {high} (higher scores) from {low} (lower scores).",
        root=result.axes[index],
        high=high,
        low=low,
    )
    yield cite(split, table="centroids", figure="scores" if index < 2 else None)
    if any(ends := sides(result.structure.iloc[:, index])):
        sentence = _("Higher scores go with {profile}.", profile=profile(*ends))
        yield cite(sentence, table="structure")
    else:
        weights = result.standardized.iloc[:, index]
        sentence = _(
            "No variable follows it closely by itself: a high score takes {profile} than the other variables "
            "would suggest.",
            profile=profile(*sides(weights / weights.abs().max())),
        )
        yield cite(sentence, table="standardized")


def _pairs(result: Discriminant) -> Iterator[Message]:
    tests = result.pairs
    first, second = result.paired[int(tests["distance"].argmin())]
    closest = _(
        "The most alike groups are {first} and {second} (D² = {distance:.2f}).",
        first=first,
        second=second,
        distance=tests["distance"].min(),
    )
    yield cite(closest, table="pairs")
    if alike := int((tests["p"] >= ALPHA).sum()):
        yield ngettext(
            "Of the {count} pairs of groups, {n} does not differ significantly.",
            "Of the {count} pairs of groups, {n} do not differ significantly.",
            alike,
            count=len(tests),
        )
    else:
        yield _("Every pair of groups differs significantly.")


def classification(result: Discriminant) -> Prose:
    if result.no_rule:
        yield result.no_rule
        return
    yield _accuracy(result)
    percent = result.accuracy["percent"]
    if percent["fitted"] > percent["cross_validation"]:
        fitted = _(
            "On the cases that it was fitted to, the rule gets {percent:.1f}% right, which overstates what it would "
            "do with new ones.",
            percent=percent["fitted"],
        )
        yield cite(fitted, table="classification")
    is_small = result.grouped.overall.count < CASES_PER_VARIABLE * result.dataset.p
    if percent["fitted"] > percent["cross_validation"] + _FLATTERED and is_small:
        yield _("The gap is wide: there are few cases for so many variables.")
    yield Finding("errors", *(_confusion(result) if result.classifies else ()), *_missed(result))
    if any(_missed(result)) and not result.options.priors and result.grouped.counts.std():
        yield _("{--priors equal} would recognize more cases of the smaller groups, and fewer of the larger ones.")
    if result.options.test_share:
        yield Finding("test", _test(result))


def _confusion(result: Discriminant) -> Iterator[Message]:
    errors = result.cross_validation.to_numpy() * (1 - np.eye(len(result.names), dtype=int))
    if errors.any() and len(result.names) == 2:
        first, second = 100 * (1 - result.validated.error_rates)
        sentence = _(
            "Cross-validation recognizes {first:.1f}% of the group {one} and {second:.1f}% of the group {other}.",
            first=first,
            second=second,
            one=result.names[0],
            other=result.names[1],
        )
        yield cite(sentence, table="cross_validation")
    elif errors.any():
        both = errors + errors.T
        one, other = divmod(int(both.argmax()), len(both))
        sentence = _(
            "No two groups are confused more often than {one} and {other} (errors: {count} of {total}).",
            one=result.names[one],
            other=result.names[other],
            count=both.max(),
            total=errors.sum(),
        )
        yield cite(sentence, table="cross_validation")


def _test(result: Discriminant) -> Message:
    try:
        result.tested  # noqa: B018
    except NotComputableError as error:
        return joined([error.message])
    row = row_values(result.accuracy, -1)
    sentence = _(
        "Fitted afresh without a random test sample (N = {count}), the rule classifies {percent:.1f}% of that sample "
        "correctly, against {guessing:.1f}% by guessing.",
        count=row["n"],
        percent=row["percent"],
        guessing=row["guessing"],
    )
    return cite(sentence, table="test_classification")


def cases(result: Discriminant) -> Prose:
    wrong, left_out = (matrix.n - matrix.correct for matrix in (result.fitted, result.validated))
    if not wrong and not left_out:
        yield _("No case is misclassified, by the fitted rule or in cross-validation.")
    else:
        sentence = ngettext(
            "The fitted rule misclassifies {n} case, and cross-validation {count}.",
            "The fitted rule misclassifies {n} cases, and cross-validation {count}.",
            wrong,
            count=left_out,
        )
        yield cite(sentence, table="misclassified")
    if doubtful := int((result.cases["posterior"][result.codes >= 0] < SURE).sum()):
        sentence = ngettext(
            "For {n} case no group reaches a posterior probability of {limit:.1f}.",
            "For {n} cases no group reaches a posterior probability of {limit:.1f}.",
            doubtful,
            limit=SURE,
        )
        yield cite(sentence, table="posteriors")


def _assigned(result: Discriminant) -> Message:
    sentence = ngettext(
        "{n} case has no group; it was classified, and took no part in fitting the model.",
        "{n} cases have no group; they were classified, and took no part in fitting the model.",
        result.ungrouped,
    )
    return cite(sentence, table="predictions")


def predictions(result: Discriminant) -> Prose:
    if (frame := result.predictions) is None:
        return
    yield _assigned(result)
    counts = frame.iloc[:, 0].value_counts().rename(dict(zip(result.names, result.titles, strict=True)))
    shares = [
        Message("{name} ({count})", {"name": name, "count": counts[name]}) for name in result.titles if name in counts
    ]
    yield _("The rule chooses {groups}.", groups=listed(shares if len(frame) > 1 else counts.index))
    if not result.classifies:
        yield _("As it is not reliably better than guessing, its choices should not be relied on.")
    elif len(doubtful := frame.index[frame[result.names].max(axis=1) < SURE]):
        yield _(
            "These cases are doubtful, with no posterior probability of {limit:.1f} or more: {names}.",
            limit=SURE,
            names=listed(doubtful, NAMED, len(doubtful)),
        )
    if len(far := frame.index[frame.iloc[:, -1] < STRICT_ALPHA]):
        yield _(
            "These cases are far even from the group that is chosen for them, and may belong to none: {names}.",
            names=listed(far, NAMED, len(far)),
        )


def conclusion(result: Discriminant) -> Prose:
    if result.success == "high":
        sentence = _("The variables identify the groups defined by {name} reliably, for cases like those studied.")
    elif result.classifies:
        sentence = _(
            "The variables help to tell the groups defined by {name} apart, but these overlap, so the "
            "classification of a single case is uncertain."
        )
    elif result.separation == "significant" and result.success == "chance":
        sentence = _(
            "The groups defined by {name} differ on average, but the data don't show that single cases can be "
            "classified better than by guessing."
        )
    elif result.separation == "none" and not result.unusable[2]:
        sentence = _("The data give no evidence that the variables tell the groups defined by {name} apart.")
    else:
        return
    yield Finding("groups" if result.no_model else "classification", sentence.filled(name=result.dataset.grouping))


FINDINGS: Findings[Discriminant] = named(
    key, groups, assumptions, variables, roots, classification, cases, predictions, conclusion
)
