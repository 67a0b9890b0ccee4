"""Factor analysis against R, and against what the mathematics demands."""

import subprocess
from typing import get_args

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import expm
from support import command, correlated, needs_r, said, sample, with_signs_of

import statreport as sr
from statreport.analyses.fa import extraction, rotation
from statreport.analyses.fa.options import Extraction, Rotation

# The first nine of Holzinger and Swineford's tests of 145 pupils: Harman74.cor in R's datasets.
TRIANGLE = [
    0.318, 0.403, 0.468, 0.321, 0.335, 0.304, 0.332, 0.326, 0.317, 0.230, 0.285, 0.234, 0.157, 0.157, 0.195,
    0.305, 0.247, 0.268, 0.223, 0.382, 0.184, 0.227, 0.327, 0.335, 0.391, 0.325, 0.622, 0.656, 0.578, 0.723,
    0.722, 0.527, 0.714, 0.619, 0.685, 0.532,
]  # fmt: skip
# Three principal components of it, in R 4.2. GPArotation 2022.10-2: cfT(A, kappa = 3 / 18, normalize = TRUE).
EQUAMAX = [
    [-0.167524, -0.717489, 0.292340], [-0.091935, -0.122837, 0.927639], [-0.074856, -0.601632, 0.430449],
    [-0.182350, -0.820282, -0.024752], [-0.827408, -0.093028, 0.276760], [-0.815945, -0.213117, 0.152952],
    [-0.852403, -0.231373, 0.020648], [-0.651679, -0.453197, 0.009893], [-0.860578, -0.159832, 0.109670],
]  # fmt: skip
# psych::equamax(A), which doesn't normalize.
EQUAMAX_RAW = [
    [-0.165274, -0.705686, 0.320952], [-0.097016, -0.084682, 0.931381], [-0.074127, -0.583636, 0.454670],
    [-0.177541, -0.821666, 0.008332], [-0.828577, -0.086332, 0.275432], [-0.815662, -0.211397, 0.156803],
    [-0.851190, -0.235356, 0.025157], [-0.649149, -0.456244, 0.024850], [-0.860325, -0.160224, 0.111073],
]  # fmt: skip
# stats::promax(varimax(A, eps = 1e-15)$loadings), and the factor correlations from its rotmat.
PROMAX = [
    [0.013653, -0.735296, 0.142093], [-0.052593, 0.043017, 0.943561], [0.087097, -0.601111, 0.320299],
    [0.019629, -0.905455, -0.215047], [-0.884264, 0.152440, 0.198311], [-0.841281, -0.010798, 0.043572],
    [-0.878883, -0.045584, -0.102955], [-0.597410, -0.355144, -0.143097], [-0.905717, 0.054664, 0.005196],
]  # fmt: skip
PROMAX_PHI = [0.474571, 0.216054, 0.371586]


def labelled(matrix):
    names = [f"t{number}" for number in range(1, len(matrix) + 1)]
    return pd.DataFrame(matrix, names, names)


def harman():
    upper = np.zeros((9, 9))
    upper[np.triu_indices(9, 1)] = TRIANGLE
    return labelled(upper + upper.T + np.eye(9))


def of_matrix(matrix, cases=145, **options):
    return sr.fa(matrix, input="correlations", cases=cases, **options)


def modelled(loadings):
    matrix = np.array(loadings) @ np.array(loadings).T
    np.fill_diagonal(matrix, 1)
    return labelled(matrix)


@pytest.fixture(scope="module")
def bfi():
    return pd.read_csv(sample("bfi.csv"))


@pytest.mark.parametrize(
    ("name", "normalize", "expected"),
    [("equamax", True, EQUAMAX), ("equamax", False, EQUAMAX_RAW), ("promax", True, PROMAX)],
)
def test_rotations_agree_with_r(name, normalize, expected):
    result = of_matrix(harman(), factors=3, rotation=name, normalize=normalize)
    assert_allclose(with_signs_of(expected, result.loadings), expected, atol=2e-6)


def test_promax_factor_correlations_agree_with_r():
    phi = of_matrix(harman(), factors=3, rotation="promax").factor_correlations.to_numpy()
    assert_allclose(phi[np.triu_indices(3, 1)], PROMAX_PHI, atol=2e-6)


def test_maximum_likelihood_agrees_with_factanal_and_names_its_heywood_case():
    result = of_matrix(harman(), factors=3, extraction="ml")
    # factanal(covmat = R, factors = 3, n.obs = 145)
    uniquenesses = [0.506154, 0.771563, 0.643103, 0.587819, 0.005, 0.29459, 0.259055, 0.498065, 0.302603]
    assert_allclose(result.communalities["uniqueness"], uniquenesses, atol=1e-4)
    assert_allclose(result.fit[["chi2", "df", "p"]].iloc[0], [21.177174, 12, 0.0478454], rtol=1e-5)
    assert "Heywood case" in sr.Report(result).notes[0]
    assert "leaves t5 no unique variance" in said(result, "key")


def test_scores_agree_with_factanal(bfi):
    # factanal(bfi, 2, scores = "regression")
    expected = [[-1.173811, -0.20086], [-0.146562, -0.043511], [-0.078247, 0.686332]]
    scores = sr.fa(bfi, factors=2, extraction="ml").scores.iloc[:3]
    assert_allclose(with_signs_of(expected, scores), expected, atol=3e-3)


@pytest.mark.parametrize("method", ["paf", "minres", "ml"])
@pytest.mark.parametrize("name", ["varimax", "quartimax", "equamax", "oblimin", "promax"])
def test_an_exact_model_is_recovered_even_from_a_saddle(method, name):
    """Two blocks of equal strength that correlate: unrotated, the criteria have no slope."""
    pattern, r = np.kron(np.eye(2), [[0.8], [0.7], [0.6]]), 0.4
    result = of_matrix(
        modelled(pattern @ np.linalg.cholesky([[1, r], [r, 1]])), factors=2, extraction=method, rotation=name
    )
    assert_allclose(result.communalities["communality"], (pattern**2).sum(axis=1), atol=1e-5)
    assert result.fit["chi2"].iloc[0] < 1e-6
    assert sorted(result.loadings.abs().idxmax(axis=1).value_counts()) == [3, 3]
    if name == "oblimin":
        assert_allclose(np.sort(result.loadings, axis=1), np.sort(pattern, axis=1), atol=1e-4)
        assert result.factor_correlations.iloc[0, 1] == pytest.approx(r, abs=1e-4)


@pytest.mark.parametrize("method", get_args(Extraction))
@pytest.mark.parametrize("name", get_args(Rotation))
def test_rotation_keeps_the_model(bfi, method, name):
    result = sr.fa(bfi, factors=7, extraction=method, rotation=name)
    pattern, phi = result.loadings.to_numpy(), result.factor_correlations.to_numpy()
    assert_allclose(pattern @ phi @ pattern.T, result.unrotated @ result.unrotated.T, atol=1e-10)
    assert_allclose(np.diag(phi), 1)
    assert result.variance["variance"].is_monotonic_decreasing
    assert result.variance["variance"].sum() == pytest.approx(result.communalities["communality"].sum())
    # Regression scores covary with the variables as the factors do.
    standardized = (bfi - bfi.mean()) / bfi.std()
    assert_allclose(standardized.to_numpy().T @ result.scores / (len(bfi) - 1), result.structure, atol=1e-10)
    assert not result.doubts


@pytest.mark.parametrize("seed", range(3))
def test_units_offsets_and_a_ready_matrix_change_nothing(seed):
    frame = correlated(seed, 200, 7)
    plain = sr.fa(frame, factors=2, extraction="minres")
    moved = sr.fa(frame * np.logspace(-2, 4, 7) + 1e7, factors=2, extraction="minres")
    ready = of_matrix(frame.corr(), 200, factors=2, extraction="minres")
    assert_allclose(moved.scores, plain.scores, atol=1e-4)
    assert_allclose(ready.loadings, plain.loadings, atol=1e-6)
    assert_allclose(ready.fit, plain.fit, atol=1e-5)


def test_the_five_traits_are_found_sorted_named_and_flipped(bfi):
    plain = sr.fa(bfi)
    result = sr.fa(bfi, sort=True, flip=[2], component_names="Neuroticism,Extraversion")
    assert "".join(name[0] for name in result.loadings.index) == "N" * 5 + "E" * 5 + "C" * 5 + "A" * 5 + "O" * 5
    assert_allclose(result.loadings.loc[bfi.columns], plain.loadings * [1, -1, 1, 1, 1])
    assert_allclose(result.scores, plain.scores * [1, -1, 1, 1, 1])
    assert "Factor 1 (Neuroticism) loads positively on N1, N2, N3" in said(result, "key")
    assert "would keep 6" in said(result, "number")


@pytest.mark.parametrize("weight", [0, 1, 3])
def test_no_small_turn_improves_an_orthomax_rotation(weight):
    def criterion(loadings):
        return (loadings**4).sum() - weight / len(loadings) * ((loadings**2).sum(axis=0) ** 2).sum()

    random = np.random.default_rng(weight)
    loadings = random.normal(size=(40, 6))
    found = rotation.orthomax(loadings, weight)
    assert found.converged
    for turn in 1e-4 * random.normal(size=(20, 6, 6)):
        assert criterion(loadings @ found.matrix @ expm(turn - turn.T)) < criterion(loadings @ found.matrix)


def test_noise_has_no_structure():
    result = sr.fa(np.random.default_rng(1).normal(size=(200, 8)))
    assert "no factor structure" in said(result, "key")
    assert "loads" not in said(result, "meaning")


@pytest.mark.parametrize(
    ("module", "options"),
    [(extraction, {"extraction": name}) for name in ("paf", "minres", "ml")]
    + [(rotation, {"rotation": name}) for name in ("varimax", "oblimin")],
)
def test_failure_to_converge_is_reported(bfi, monkeypatch, module, options):
    monkeypatch.setattr(module, "_most_iterations", lambda _size: 2)
    result = sr.fa(bfi, factors=5, **options)
    assert "did not converge" in " ".join(sr.Report(result).notes)
    assert "did not converge" in said(result, "key")


INDEFINITE = labelled([[1, 0.9, 0.9, 0.1], [0.9, 1, 0.6, 0.1], [0.9, 0.6, 1, 0.1], [0.1, 0.1, 0.1, 1]])
READY = {"input": "correlations", "cases": 100}


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (sample("iris.csv"), {"factors": 2, "extraction": "ml"}, "too many factors.*at most 1"),
        (sample("iris.csv"), {"factors": 5}, "too many factors.*at most 4"),
        (sample("countries1979.csv"), {"factors": 9}, "at most 8"),
        (sample("countries1979.csv"), {"extraction": "ml"}, "singular.*zemed.*minres"),
        (correlated(0, 6, 9), {"extraction": "ml"}, "singular.*no more cases"),
        (correlated(0, 30, 2), {"extraction": "paf"}, "at least 3 variables"),
        (correlated(0, 30, 1), {}, "from 2 to"),
        (correlated(0), {"cases": 40}, "belongs to a correlation matrix"),
        (correlated(0), {"factors": 2, "flip": [3]}, "'flip' reaches axis 3"),
        (correlated(0), {"factors": 2, "planes": "1x3"}, "1x3 can't be drawn"),
        (harman(), {"input": "correlations"}, "'cases'"),
        (labelled(np.eye(5)), {**READY, "extraction": "ml"}, "uncorrelated"),
        (modelled([[0.7]] * 6), {**READY, "extraction": "paf", "factors": 3}, "only 1 common factor"),
        (INDEFINITE, {**READY, "extraction": "ml"}, "negative eigenvalue"),
    ],
)
def test_what_cannot_be_done_is_refused(data, options, words):
    with pytest.raises(sr.StatreportError, match=words):
        sr.fa(data, **options)


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (sample("countries1979.csv"), {"factors": 3, "extraction": "minres", "rotation": "oblimin"}),
        (sample("countries1979.csv"), {"factors": 8, "rotation": "promax"}),
        (sample("iris.csv"), {"extraction": "paf"}),
        (sample("iris.csv"), {"extraction": "ml", "rotation": "oblimin"}),
        (correlated(0, 2, 2), {}),
        (correlated(0, 30, 2), {"factors": 2}),
        (correlated(0, 30, 3), {"extraction": "ml"}),
        (correlated(0, 8, 60), {"factors": 3, "extraction": "paf", "rotation": "equamax"}),
        (correlated(1, 90, 20), {"factors": 14, "rotation": "quartimax"}),
        (labelled(np.eye(4)), {**READY, "factors": 2, "rotation": "promax"}),
        (harman(), {**READY, "factors": 2, "extraction": "ml", "rotation": "promax"}),
        (INDEFINITE, READY),
    ],
)
def test_awkward_solutions_are_presented(presentable, data, options):
    presentable(sr.fa(data, **options))


def test_the_command_takes_a_matrix_with_its_cases(tmp_path, capsys):
    harman().to_csv(tmp_path / "r.csv")
    options = ["--input", "correlations", "--cases", 145, "--factors", 3, "--rotation", "equamax", "--no-normalize"]
    assert command("fa", tmp_path / "r.csv", *options) == 0
    assert "0.931381*" in capsys.readouterr().out


@needs_r
def test_r_script_repeats_every_method(bfi, same_in_r):
    frame = bfi.iloc[:200, 5:20]
    same_in_r(
        sr.fa(frame, factors=3, extraction="ml", rotation="promax", flip=[1]),
        sr.fa(frame, factors=4, extraction="paf", rotation="equamax", sort=True),
        sr.fa(frame, factors=3, extraction="minres", rotation="quartimax", normalize=False),
        sr.fa(frame, factors=1, extraction="ml"),
        sr.fa(sample("countries1979.csv"), factors=3, rotation="none"),
        of_matrix(harman(), factors=2, extraction="minres"),
    )


@needs_r
def test_r_script_repeats_oblimin(bfi, same_in_r):
    if subprocess.run(["Rscript", "-e", "library(GPArotation)"], capture_output=True).returncode:
        pytest.skip("R has no GPArotation")
    same_in_r(sr.fa(bfi, rotation="oblimin"))
