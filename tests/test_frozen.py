"""`frozen` behaves as the standard library's frozen dataclass does."""

from dataclasses import FrozenInstanceError, dataclass, field, replace

import pytest

from statreport.core.frozen import frozen


@pytest.mark.parametrize("decorator", [frozen, dataclass(frozen=True)])
def test_it_compares_hashes_prints_and_refuses_changes(decorator):
    @decorator
    class Place:
        name: str
        remark: object = field(default=None, compare=False, repr=False)

    @decorator
    class Town(Place):
        people: int = 0

    brno = Town("Brno", [], 400_000)
    assert brno == replace(brno, remark="x") != replace(brno, people=1)
    assert Place("Brno") != Town("Brno") and brno != ("Brno", 400_000)
    assert len({brno, replace(brno, remark={}), Town("Aš")}) == 2
    assert repr(brno).endswith(".Town(name='Brno', people=400000)")
    for name in ("people", "mayor"):
        with pytest.raises(FrozenInstanceError):
            setattr(brno, name, 0)
        with pytest.raises(FrozenInstanceError):
            delattr(brno, name)
