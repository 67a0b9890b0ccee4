"""Formulas against mathematics and the documented behaviour of R's operators, `ifelse` and `cut`."""

import math
import random

import numpy as np
import pytest

from statreport.core.errors import StatreportError
from statreport.preparation.formula_syntax import MAX_DEPTH, parse, parse_assignment, written
from statreport.preparation.formula_values import Column, evaluate

NA = math.nan
CASES = ["Brno", "Łódź", "Plzeň", "Opole"]


def numbers(*values):
    return np.array(values, dtype=float)


def texts(*values):
    return np.array(values, dtype=object)


TABLE = {
    "x": Column(numbers(4, 0, -1, NA)),
    "věk": Column(numbers(18, 18.5, 65, 66)),
    "Sepal.Length": Column(numbers(1, 2, 3, 4)),
    "GDP-2020": Column(numbers(10, 20, 30, 40)),
    "net income": Column(numbers(1, 1, 2, 2)),
    "kind": Column(texts("setosa", "o'hara", "setosa", "")),
    "day": Column(texts("2023-12-31", "2024-01-01", "2024-10-02", "")),
    "sex": Column(numbers(1, 2, 2, NA), ("male", "female"), texts("male", "female", "female", "")),
    "smoker": Column(numbers(1, 0, 0, NA)),
}


def value(text, table=TABLE, **keywords):
    rows = len(next(iter(table.values())).values)
    formula = parse(text, "where")
    return evaluate(formula, list(table), table.get, rows, lambda at: [CASES[i % 4] for i in at], "where", **keywords)


def refusal(text, **keywords):
    with pytest.raises(StatreportError) as caught:
        value(text, **keywords)
    assert caught.value.option == "where"
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-2^2", -4),
        ("(-2)^2", 4),
        ("2^3^2", 512),
        ("2^-1", 0.5),
        ("- -3", 3),
        ("8 / 4 / 2 - 3 - 1", -3),
        ("1 + 2 * 3", 7),
        (".5 + 1e-1 + 2.", 2.6),
        ("log(exp(2)) + log10(1000) + sqrt(abs(-16))", 9),
        ("1 < 2 or 1 < 2 and 2 < 1", 1),
        ("not 1 == 2 and 1 == 2", 0),
        ("x / 2", [2, 0, -0.5, NA]),
        ("Sepal.Length * `net income` + `GDP-2020`", [11, 22, 36, 48]),
        ("ve\u030ck\u00a0> 18", [0, 1, 1, 1]),
        ("(x > 0) + (věk > 18)", [1, 1, 1, NA]),
        ("x in (4, -1)", [1, 0, 1, NA]),
        ("x not in (4,0)", [0, 0, 1, NA]),
        ("kind == 'o''hara'", [0, 1, 0, NA]),
        ('kind != "o\'hara"', [1, 0, 1, NA]),
        ("day >= '2024-01-01'", [0, 1, 1, NA]),
        ("sex == 2", [0, 1, 1, NA]),
        ("sex in ('female')", [0, 1, 1, NA]),
        ("not smoker", [0, 1, 1, NA]),
        ("missing(x) + missing(kind)", [0, 0, 0, 2]),
        ("ifelse(x>0,1,0)", [1, 0, 0, NA]),
        ("ifelse(missing(x), 0, x)", [4, 0, -1, 0]),
        ("ifelse(x > 0, sqrt(x), NA)", [2, NA, NA, NA]),
        ("ifelse(x == 0, 0, 1 / x)", [0.25, 0, -1, NA]),
        ("x > 0 and log(x) > 1", [1, 0, 0, NA]),
        ("log(x) > 2 or x <= 0", [0, 1, 1, NA]),
        ("+".join(["1"] * 4000), 4000),
        ("abs(" * MAX_DEPTH + "1" + ")" * MAX_DEPTH, 1),
    ],
    ids=lambda item: str(item)[:30],
)
def test_values(text, expected):
    np.testing.assert_allclose(value(text).values, np.broadcast_to(expected, 4))


def test_three_valued_logic_is_that_of_r():
    table = {"a": Column(numbers(1, 1, 1, 0, 0, 0, NA, NA, NA)), "b": Column(numbers(*[1, 0, NA] * 3))}
    np.testing.assert_equal(value("a and b", table).values, [1, 0, NA, 0, 0, 0, NA, 0, NA])
    np.testing.assert_equal(value("a or b", table).values, [1, 1, 1, 1, 0, NA, 1, NA, NA])
    assert value("a or b", table).is_condition
    assert not value("a + b", table).is_condition


def test_classes_are_closed_on_the_right_and_keep_their_order():
    classes = value("cut(věk, 18, 65)")
    assert list(classes.values) == ["≤ 18", "18–65", "18–65", "> 65"]
    assert classes.levels == ("≤ 18", "18–65", "> 65")
    assert list(value("cut(x, -1, 0.5)").values) == ["> 0.5", "-1 – 0.5", "≤ -1", ""]
    named = value("ifelse(x < 0, 'low', ifelse(x < 1, 'middle', 'high'))")
    assert (list(named.values), named.levels) == (["high", "middle", "low", ""], ("low", "middle", "high"))
    assert list(value("ifelse(x == 0, NA, kind)").values) == ["setosa", "", "setosa", ""]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 + 1 / x", "“1 / x” for 1 case: Łódź. It divides by zero."),
        ("x ^ -1", "Łódź. It divides by zero."),
        ("log(abs(x))", "Łódź. Zero has no logarithm"),
        ("log10(x - 0.5)", "2 cases: Łódź and Plzeň. A negative number"),
        ("sqrt(x)", "Plzeň. It takes a root"),
        ("x ^ 0.5", "Plzeň. It takes a root"),
        ("exp(x * 1000)", "Brno. The result is too large."),
        ("missing(1 / x)", "Łódź"),
        ("x >= 0 and 1 / x > 0", "Łódź"),
        ("ifelse(1 / x > 0, 1, 2)", "Łódź"),
        ("9^9^9^9", "too large"),
        ("1e999", "too large"),
        ("(" * 500 + "1" + ")" * 500, "nested at most"),
        ("-" * 5000 + "1", "nested at most"),
        ("not " * 2000 + "x", "nested at most"),
        ("2^" * 2000 + "2", "nested at most"),
        ("1+" * 10**6 + "1", "at most 10,000 characters"),
        ("__import__('os').system('ls')", "no function '__import__'"),
        ("x.__class__", "no column 'x.__class__'"),
        ("x; DROP TABLE t", "character 2 "),
        ("sepal.length > 1", "Did you mean 'Sepal.Length'?"),
        ("zzz > 1", "The columns are x, věk"),
        ("GDP-2020 > 1", "backticks: `GDP-2020`"),
        ("net income > 1", "`net income`"),
        ("GDP (USD) > 1", "backticks"),
        ("'net income' > 1", "backticks: `net income`"),
        ("'kind' == 'setosa'", "backticks: `kind`"),
        ("x = 1", "character 3 of “x = 1”. Write == instead of ="),
        ("x <> 1", "Write != instead"),
        ("x > 1 & x < 3", "Write and instead"),
        ("x > 1 && x < 3", "Write and instead"),
        ("x > 1 AND x < 3", "Write and instead"),
        ("x > 1 | x < 3", "Write or instead"),
        ("NOT smoker", "Write not instead"),
        ("x ** 2", "Write ^ instead"),
        ("x²", "Write ^2 instead"),
        ("ln(x)", "Write log instead"),
        ("LOG(x)", "log10 for the decimal"),
        ("když(x > 1; 1; 0)", "Write ifelse instead"),
        ("x > 1,5", "decimal point"),
        ("x > 1 000", "decimal point"),
        ("x * (1,5)", "decimal point"),
        ("ifelse(x > 1,5, 1, 0)", "decimal point"),
        ("cut(x, 0,5, 10)", "decimal point"),
        ("x in (1,5, 2,5)", "decimal point"),
        ("cut(x, 65, 18)", "higher than"),
        ("cut(x, věk)", "cut(x, 18, 65)"),
        ("x in c(1, 2)", "x in (1, 2)"),
        ("kind == „setosa“", "straight quotes"),
        ("kind == 'setosa", "never closed"),
        ("log(x", "never closed"),
        ("x)", "never opened"),
        ("x >", "is missing here"),
        ("", "is missing here"),
        ("x > 1, x < 3", "not with a comma"),
        ("1 < x < 3", "two things at a time"),
        ("x == 0 or 1", "neither true nor false"),
        ("kind == setosa", "quotes: 'setosa'"),
        ("kind == 'Setosa'", "Did you mean 'setosa'?"),
        ("sex in ('male', 'Q')", "Its values are male and female."),
        ("kind > 3", "holds text, such as 'setosa'"),
        ("kind > 'setosa'", "Compare texts with"),
        ("x == '4'", "without quotes"),
        ("x != NA", "missing(x)"),
        ("kind != ''", "missing(x)"),
        ("ifelse(x > 0, 1, 'no')", "both be numbers"),
        ("x\u200b > 1", "U+200B"),
    ],
    ids=lambda item: ascii(item)[:30],
)
def test_mistakes_are_named(text, words):
    message = refusal(text)
    assert words in message
    assert len(message) < 500


def test_a_fault_in_a_case_that_is_not_needed_is_a_gap():
    np.testing.assert_equal(value("4 / x", needed=np.array([True, False, True, True])).values, [1, NA, -4, NA])


def test_a_condition_can_be_asked_for():
    assert value("smoker", condition=True).is_condition
    assert "neither true nor false" in refusal("věk", condition=True)


@pytest.mark.parametrize(
    ("text", "name", "columns"),
    [
        ("ratio=a/b+a", "ratio", ("a", "b")),
        (" HDP na hlavu (log) = log(`a b`) ", "HDP na hlavu (log)", ("a b",)),
        ("`a=b` = x >= 1", "a=b", ("x",)),
        ("'old' = age == 90", "old", ("age",)),
    ],
)
def test_assignments(text, name, columns):
    found, formula = parse_assignment(text, "compute")
    assert (found, formula.columns) == (name, columns)


@pytest.mark.parametrize("text", ["a / b", "= a", "a == b", "ifelse(a >= 1, 1, 0)", "y <- a", "`` = 1"])
def test_an_assignment_needs_a_name(text):
    with pytest.raises(StatreportError, match="new column's name"):
        parse_assignment(text, "compute")


@pytest.mark.parametrize("name", ["a", "a`b", "in", "NA", "2020", "m²", "šířka.1", "a 'b'"])
def test_any_name_can_be_written(name):
    assert parse(written(name), "where").columns == (name,)


def test_random_sums_keep_their_value_with_the_fewest_brackets():
    chance = random.Random(1)
    operations = {
        "+": (1, float.__add__),
        "-": (1, float.__sub__),
        "*": (2, float.__mul__),
        "/": (2, float.__truediv__),
    }

    def grown(depth):
        if not depth or chance.random() < 0.2:
            number = chance.uniform(-9, 9)
            return repr(number), 3, number
        sign, (rank, operation) = chance.choice(list(operations.items()))
        (left, left_rank, a), (right, right_rank, b) = grown(depth - 1), grown(depth - 1)
        left, right = f"({left})" if left_rank < rank else left, f"({right})" if right_rank <= rank else right
        return left + sign + right, rank, operation(a, b)

    for _ in range(200):
        text, _rank, expected = grown(4)
        assert value(text).values[0] == expected, text


def test_any_text_gives_finite_values_or_a_message():
    chance = random.Random(2)
    operands = ["x", "kind", "sex", "smoker", "day", "0", "-1.5", "1e308", "'setosa'", "''", "NA", "zzz"]
    forms = ["{} + {}", "{} / {}", "{} ^ {}", "({} < {})", "({} == {})", "{} and {}", "not {}", "{} in ({}, {})"]
    forms += ["log({})", "missing({})", "cut({}, 0, 1)", "ifelse(x > 0, {}, {})", "ifelse({}, {}, {})", "-{}"]

    def grown(depth):
        if not depth or chance.random() < 0.3:
            return chance.choice(operands)
        return chance.choice(forms).format(*(grown(depth - 1) for _ in range(3)))

    outcomes = []
    for _ in range(3000):
        text = grown(3)
        if chance.random() < 0.3:
            place = chance.randrange(len(text))
            text = text[:place] + chance.choice("()'`\",.=!{}%\0\n„9é ") + text[place + chance.randrange(2) :]
        try:
            result = value(text)
        except StatreportError as error:
            outcomes.append(False)
            assert error.option == "where"
        else:
            outcomes.append(True)
            assert len(result.values) == 4
            assert all(isinstance(item, str) or not math.isinf(item) for item in result.values), text
    assert 500 < sum(outcomes) < 2500
