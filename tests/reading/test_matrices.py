"""Distances and correlations, typed in every usual shape."""

import pandas as pd
import pytest

from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.preparation.pipeline import prepare

WHOLE = [[0, 3, 4, 6.5], [3, 0, 5, 7], [4, 5, 0, 2], [6.5, 7, 2, 0]]
SQUARE = ",A,B,C,D\nA,0,3,4,6.5\nB,3,0,5,7\nC,4,5,0,2\nD,6.5,7,2,0\n"
NAMED = {
    "square": SQUARE,
    "title and footnote": "Road distances\n\ntown" + SQUARE + "\nSource: a map\n",
    "no row names": "A,B,C,D\n0,3,4,6.5\n3,0,5,7\n4,5,0,2\n6.5,7,2,0\n",
    "no header": SQUARE.partition("\n")[2],
    "dashes on the diagonal": SQUARE.replace(",0", ",-"),
    "lower": ";A;B;C;D\nA;0;;;\nB;3;0;;\nC;4;5;0;\nD;6,5;7;2;0\n",
    "lower, ragged": "A,0\nB,3,0\nC,4,5,0\nD,6.5,7,2,0\n",
    "lower, no diagonal": ",A,B,C,D\nA,,,,\nB,3,,,\nC,4,5,,\nD,6.5,7,2,\n",
    "lower, only row names": "A,,,\nB,3,,\nC,4,5,\nD,6.5,7,2\n",
    "lower, zeros above": ",A,B,C,D\nA,0,0,0,0\nB,3,0,0,0\nC,4,5,0,0\nD,6.5,7,2,0\n",
    "as R prints it": "    A   B   C\nB 3.0        \nC 4.0 5.0    \nD 6.5 7.0 2.0\n",
    "upper": ",A,B,C,D\nA,0,3,4,6.5\nB,,0,5,7\nC,,,0,2\nD,,,,0\n",
    "upper, no diagonal": ",A,B,C,D\nA,,3,4,6.5\nB,,,5,7\nC,,,,2\nD,,,,\n",
    "upper, trimmed": ",B,C,D\nA,3,4,6.5\nB,,5,7\nC,,,2\n",
}
NUMBERED = {
    "bare": "0,3,4,6.5\n3,0,5,7\n4,5,0,2\n6.5,7,2,0\n",
    "bare lower": "3\n4 5\n6.5 7 2\n",
    "numbers as names": ",1,2,3,4\n1,0,3,4,6.5\n2,3,0,5,7\n3,4,5,0,2\n4,6.5,7,2,0\n",
    "as R prints it unnamed": "    1   2   3\n2 3.0\n3 4.0 5.0\n4 6.5 7.0 2.0\n",
}


@pytest.mark.parametrize("shape", [*NAMED, *NUMBERED])
def test_shapes(load, shape):
    data = load((NAMED | NUMBERED)[shape], input="distances")
    assert data.matrix.tolist() == WHOLE
    assert list(data.cases) == list(data.variables) == list("ABCD" if shape in NAMED else "1234")
    assert data.kind == "distances"


def test_frames_and_choosing(load):
    frame = pd.DataFrame(WHOLE, index=list("ABCD"), columns=list("ABCD"))
    data = prepare(frame, DataOptions(input="distances", exclude="B"))
    assert data.values.equals(frame.drop(index="B", columns="B").astype(float))


def test_correlations_with_stars(load):
    data = load("v\tx\ty\tz\nx\t1\t\t\ny\t,50**\t1\t\nz\t-,2\t,1\t1\n", input="correlations")
    assert data.matrix.tolist() == [[1, 0.5, -0.2], [0.5, 1, 0.1], [-0.2, 0.1, 1]]


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        ("distances", SQUARE.replace("B,3,0,5", "B,3,0,9"), ["9", "'B'", "'C'", "across"]),
        ("distances", SQUARE.replace("0,5,7", "0,-5,7"), ["-5", "'B'", "negative"]),
        ("distances", SQUARE.replace("B,3,0", "B,3,1"), ["'B'", "itself"]),
        ("distances", SQUARE.replace("0,5,7", "0,,7"), ["gap", "'B'"]),
        ("distances", SQUARE.replace("0,5,7", "0,far,7"), ["Row 3", "far"]),
        ("distances", SQUARE.replace(",A,B", ",B,A"), ["orders"]),
        ("distances", "a,b\n1,2\n3,4\n5,6\n7,9\n", ["4 × 2"]),
        ("distances", "a,b\n1,2\n3,4\n5,6\n", ["3 × 2"]),
        ("correlations", ",x,y,z\nx,1\ny,1.2,1\nz,0,0.1,1\n", ["1.2", "'x'", "'y'"]),
        ("correlations", ",x,y,z\nx,1\ny,0.9,1\nz,0.9,-0.9,1\n", ["No data can"]),
    ],
)
def test_impossible_matrices(load, kind, text, words):
    with pytest.raises(StatreportError) as refusal:
        load(text, input=kind)
    assert all(word in str(refusal.value) for word in words), str(refusal.value)


def test_a_matrix_given_as_data_points_to_the_option(load):
    assert "--input distances" in str(load(SQUARE).notes[0])
    assert "--input correlations" in str(load("x,y,z\n1,.5,.2\n.5,1,.1\n.2,.1,1\n").notes[0])
    with pytest.raises(StatreportError, match='input="distances"'):
        load(NAMED["lower"])
