"""Each refinement gives what the textbook gives in Fractions, where nothing is rounded."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.oracle import design, fractions
from tests.strategies import float_rows
from tests.tolerances import digits, near
from tinyreg import Moments, SingularMatrixError, normal_equation, textbook
from tinyreg.numerics.equilibration import float_inverse
from tinyreg.numerics.exact import evaluate
from tinyreg.numerics.inversion import inverse_of
from tinyreg.numerics.products import integer_product, lower_triangle
from tinyreg.testing import invertible_matrices, matrices, vectors
from tinyreg.textbook import Matrix


@given(float_rows())
def test_the_exact_sums_are_the_textbooks_products(sample):
    Z = Matrix(design([*row, value] for row, value in zip(*sample)))
    moments = Moments.of(*sample)
    assert (
        Matrix([Fraction(s, moments.denominator) for s in row] for row in moments.sums) == Z.T @ Z
    )


@given(matrices(3, 5, st.integers(-(2**70), 2**70)))
def test_packed_products_are_the_textbooks(A):
    Z = Matrix([1, *row] for row in A.rows)
    product = Z.T @ Z
    assert Matrix(integer_product(Z.T.rows, Z.rows)) == product
    assert list(lower_triangle(A.T.rows)) == [
        list(row[: i + 1]) for i, row in enumerate(product.rows)
    ]


@given(float_rows())
def test_the_refined_answer_is_the_textbooks_rounded_once(sample):
    exact = textbook.normal_equation(Matrix(design(sample.X)), list(map(Fraction, sample.y)))
    model = normal_equation(*sample)
    assert [model.intercept, *model.coefficients] == list(map(float, exact))


@given(float_rows())
def test_the_refined_inverse_is_the_textbooks(sample):
    X, moments = Matrix(design(sample.X)), Moments.of(*sample)
    exact = (X.T @ X).inverse()
    inverse = inverse_of(moments.normal_system(intercept=True)[0]).times(moments.denominator)
    leverages = [row[i] for i, row in enumerate((X @ exact @ X.T).rows)]
    assert inverse.diagonal() == digits(17, [row[j] for j, row in enumerate(exact.rows)])
    assert inverse.quadratic_forms(X.T.rows) == digits(15, list(map(float, leverages)))


@given(matrices(4, 3, st.integers(-1, 1)), vectors(4))
def test_columns_are_dependent_just_when_the_textbook_finds_no_inverse(A, y):
    try:
        exact = textbook.normal_equation(Matrix(design(A.rows)), y)
    except ValueError:
        with pytest.raises(SingularMatrixError):
            normal_equation(A, y)
    else:
        assert list(normal_equation(A, y).theta) == exact


@given(invertible_matrices(3), vectors(3, st.sampled_from([1e-30, 0.1, 1.0, 7e25])))
def test_the_equilibrated_inverse_is_the_textbooks(A, units):
    rows = [[unit * entry for entry in row] for unit, row in zip(units, A.rows)]
    exact = Matrix(fractions(rows)).inverse()
    for unit, found, column in zip(units, zip(*float_inverse(rows)), exact.T.rows):
        assert [unit * value for value in found] == near([unit * value for value in column], 1e-13)


@given(float_rows(), vectors(6, st.floats(-1e9, 1e9)))
def test_a_prediction_is_the_textbooks_rounded_once(sample, theta):
    X = Matrix(design(sample.X))
    theta = theta[: X.shape[1]]
    assert evaluate(theta, list(zip(*sample.X))) == list(map(float, X @ list(map(Fraction, theta))))
