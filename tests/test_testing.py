"""The strategies draw what they promise, and are varied enough to find a bug."""

import math

import pytest
from hypothesis import Phase, find, given, settings

from tests import oracle
from tinyreg import Matrix, testing


def oracle_inverts(A):
    try:
        oracle.whole_idea.inverse(oracle.fractions(A))
    except ValueError:
        return False
    return True


@given(testing.nonzero_powers_of_two())
def test_powers_of_two_have_one_bit(factor):
    assert abs(math.frexp(factor)[0]) == 0.5


@given(testing.matrices(2, 5), testing.invertible_matrices(6), testing.singular_matrices(3))
def test_matrices_come_in_the_size_asked_for(A, B, C):
    assert (A.shape, B.shape, C.shape) == ((2, 5), (6, 6), (3, 3))


@given(testing.chains(3))
def test_each_matrix_in_a_chain_fits_the_next(chain):
    A, B, C = chain
    assert (A.shape[1], B.shape[1]) == (B.shape[0], C.shape[0])


@given(testing.invertible_matrices(), testing.singular_matrices() | testing.singular_matrices(1))
def test_invertible_matrices_invert_and_singular_ones_do_not(A, B):
    assert oracle_inverts(A) and not oracle_inverts(B)


@given(testing.independent_rows())
def test_independent_rows_have_one_best_fit_and_a_row_to_spare(sample):
    X = Matrix(oracle.design(sample.X))
    assert oracle_inverts(X.T @ X)
    assert len(sample.y) == X.shape[0] > X.shape[1]


@given(testing.planted_lines(features=2))
def test_a_planted_line_made_its_y(planted):
    assert oracle.best_theta(planted.X, planted.y) == [planted.intercept, *planted.coefficients]


@given(testing.labelled_rows())
def test_labelled_rows_have_two_or_three_classes(sample):
    assert len(sample.X) == len(sample.y)
    assert set(sample.y) in ({0, 1}, {0, 1, 2})


@pytest.mark.parametrize(
    ("strategy", "telling"),
    [
        (testing.invertible_matrices(), lambda A: A[0, 0] == 0),
        (testing.matrices(), lambda A: A.shape[0] != A.shape[1]),
        (testing.singular_matrices(), lambda A: all(map(all, A))),
        (testing.nonzero_powers_of_two(), lambda factor: -1e-9 < factor < 0),
        (testing.small_fractions(), lambda value: value.denominator == 3),
        (testing.labelled_rows(), lambda sample: 2 in sample.y),
    ],
    ids=["a row swap", "not square", "no zeros", "tiny and negative", "thirds", "three classes"],
)
def test_the_telling_cases_are_drawn(strategy, telling):
    search = settings(max_examples=200, phases=[Phase.generate])
    assert telling(find(strategy, telling, settings=search))
