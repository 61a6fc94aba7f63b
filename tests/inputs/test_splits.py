"""A split deals every row, with its y, to exactly one of two parts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import DataError, ShapeError, train_test_split


@given(st.integers(2, 40), st.integers(0, 1000))
def test_every_row_lands_in_one_part_beside_its_own_y(n, seed):
    X, y = [[i, -i] for i in range(n)], [f"label {i}" for i in range(n)]
    X_train, X_test, y_train, y_test = train_test_split(X, y, seed=seed)
    assert sorted([*zip(X_train, y_train), *zip(X_test, y_test)]) == list(zip(X, y))


@pytest.mark.parametrize(("n", "share", "held"), [(150, 0.25, 38), (100, 0.07, 7), (9, 0.01, 1)])
def test_the_test_part_is_its_share_rounded_up(n, share, held):
    parts = train_test_split(range(n), range(n), test_size=share)
    assert list(map(len, parts)) == [n - held, held] * 2


def test_the_seed_alone_decides_the_split():
    first, again, other = (train_test_split(range(20), range(20), seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_named_columns_stay_named():
    train, test, y_train, y_test = train_test_split({"a": range(8), "b": [0] * 8}, range(8))
    assert (train, test) == ({"a": y_train, "b": [0] * 6}, {"a": y_test, "b": [0] * 2})


@pytest.mark.parametrize(
    "option", [{"test_size": 0}, {"test_size": 0.99}, {"test_size": 2}, {"seed": None}]
)
def test_a_bad_option_is_refused_by_name(option):
    with pytest.raises(DataError, match=f"{next(iter(option))}="):
        train_test_split(range(8), range(8), **option)


def test_X_and_y_must_be_equally_long():
    with pytest.raises(ShapeError, match="X has 8 rows, but y has 7"):
        train_test_split(range(8), range(7))
