"""An analysis declares the columns that its options name, and gets them as blocks under one casewise deletion."""

from typing import Annotated

import numpy as np
import pandas as pd
import pytest

import statreport as sr
from statreport.core.data_options import DataOptions
from statreport.core.options import Block, Help, Selection
from statreport.preparation.pipeline import prepare

HELP = Help("", "")
TABLE = pd.DataFrame(
    {
        "y": [-1.5, 2.5, np.nan, 400.5, 3.5, 1.5, 2.25, 0.5],
        "a": [1.0, np.nan, 3, 4, 5.5, 6, 7, 8],
        "b": [2.0, 1, 5, 3, np.nan, 4, 9, 8.5],
        "sex": ["f", "m", "f", "m", "f", None, "m", "f"],
        "sick": [True, False] * 4,
    }
)


class Model(DataOptions):
    needs = "mixed"
    response: Annotated[str | int | None, Block(prepared=False, gaps="allowed"), HELP] = None


class TwoSets(DataOptions):
    second: Annotated[Selection, Block("numbers"), HELP] = ()


class Listing(DataOptions):
    needs = "any"


def test_a_response_is_never_filled_winsorized_or_transformed():
    data = prepare(TABLE, Model(response="y", missing="mean", winsorize=True, transform="log"))
    assert data.variables.tolist() == ["a", "b"]
    assert data.factors == ("sex", "sick")
    assert data.cases.tolist() == [1, 2, 3, 4, 5, 7, 8]  # a category can't be filled
    np.testing.assert_array_equal(data.blocks["response"].numbers["y"], TABLE["y"].drop(5))


def test_a_response_may_be_a_category_and_is_read_beside_chosen_variables():
    data = prepare(TABLE, Model(response="sick", variables="a"))
    assert (data.variables.tolist(), data.factors, data.n) == (["a"], (), 7)
    assert data.blocks["response"].categories["sick"].nunique() == 2


def test_a_second_set_is_prepared_with_the_first():
    data = prepare(TABLE, TwoSets(second="b", exclude="y", transform="log"))
    assert data.cases.tolist() == [1, 3, 4, 6, 7, 8]
    np.testing.assert_allclose(data.blocks["second"].numbers["b"], np.log([2, 5, 3, 4, 9, 8.5]))
    assert data.all_measured.equals(TABLE[["a", "b"]].dropna().set_axis(data.cases))


def test_a_block_refuses_what_it_cannot_hold_by_its_own_option():
    for table, column in ((TABLE, "sex"), (TABLE, "nothing"), (TABLE.assign(c=1.0), "c")):
        with pytest.raises(sr.StatreportError, match=column) as error:
            prepare(table, TwoSets(second=column))
        assert error.value.option == "second"


def test_categories_taken_one_at_a_time_cost_no_case():
    data = prepare(TABLE[["sex", "sick"]], Listing())
    assert (data.n, data.p, data.factors) == (8, 0, ("sex", "sick"))
