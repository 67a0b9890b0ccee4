"""The formulas of ICA, each with one value worked out."""

from collections.abc import Iterator

from statreport.analyses.ica.compute import IndependentComponents
from statreport.analyses.ica.fastica import CONTRAST_DEVIATION, NORMAL_CONTRAST
from statreport.core.chart import Formula
from statreport.core.language import _
from statreport.core.presentation import Explanation, Explanations, named
from statreport.core.worked import products


def sources(result: IndependentComponents) -> Iterator[Explanation]:
    yield Explanation(
        _(
            "Whitening replaces the variables by their principal components, scaled to variance 1 and called z. "
            "FastICA then repeats this step for each direction w, and makes the directions orthogonal again."
        ),
        Formula(
            r"w \leftarrow \frac{1}{n} \sum_i \, z_i \, \tanh(w^T z_i) - \frac{w}{n} \sum_i \, (1 - \tanh^2(w^T z_i))"
        ),
        _(
            "In the last iteration (number {steps}), no direction turned by more than {turn:.2g} radians.",
            steps=result.rotation.steps,
            turn=result.rotation.turns.max(),
        ),
    )
    yield Explanation(
        _(
            "The departure from normality compares a source's mean of log cosh with that of a normal variable, in "
            "standard errors."
        ),
        Formula(r"d = \frac{\sqrt{n}}{\sigma} | \frac{1}{n} \sum_i \; \ln \cosh s_i - \mu |"),
        _(
            "For the first source: √{cases} / {sigma:.4f} · |{mean:.5f} − {normal:.5f}| = {departure:.2f}.",
            cases=result.dataset.n,
            sigma=CONTRAST_DEVIATION,
            mean=result.contrasts[0],
            normal=NORMAL_CONTRAST,
            departure=result.departures[0],
        ),
    )


def mixing(result: IndependentComponents) -> Iterator[Explanation]:
    centred = result.scaling.apply(result.dataset.matrix[:1])[0] / result.scaling.factor
    case, values = str(result.dataset.cases[0]), result.sources.iloc[0].to_numpy()
    yield Explanation(
        _("A source is the sum of the centred variables, weighted by its column of the unmixing matrix."),
        Formula(r"s_{ik} = \sum_j \, (x_{ij} - \bar{x}_j)\, w_{jk}"),
        _(
            "For the case {case} and the first source: {terms} = {value:.4f}.",
            case=case,
            terms=products(centred, result.unmixing.iloc[:, 0].to_numpy()),
            value=values[0],
        ),
    )
    weights = result.mixing.iloc[0].to_numpy()
    yield Explanation(
        _("A centred variable is rebuilt as the sum of the sources, weighted by its row of the mixing matrix."),
        Formula(r"x_{ij} - \bar{x}_j \approx \sum_k \, s_{ik}\, a_{jk}"),
        _(
            "For the case {case} and the variable {name}: {terms} = {value:.5g}; the centred value is {centred:.5g}.",
            case=case,
            name=result.dataset.variables[0],
            terms=products(values, weights),
            value=values @ weights,
            centred=centred[0],
        ),
    )


EXPLANATIONS: Explanations[IndependentComponents] = named(sources, mixing)
