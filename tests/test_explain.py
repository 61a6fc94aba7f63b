"""The printed elimination is a true account: its words lead from each picture to the next."""

import re
from fractions import Fraction

import pytest
from hypothesis import given

from tinyreg import Matrix, ShapeError, explain_inverse
from tinyreg.testing import invertible_matrices, singular_matrices


def steps_of(text):
    """Each instruction, with the rows pictured below it."""
    return [
        (words, [list(map(Fraction, re.findall(r"[-\d/]+", row))) for row in picture.splitlines()])
        for words, picture in re.findall(r"(.*):\n((?:  \[.*\n)+)", text)
    ]


def obey(words, rows):
    verb, rows = words.split()[0], list(rows)
    numbers = list(map(Fraction, re.findall(r"[-\d/]+", words)))
    if verb == "Swap":
        i, j = (int(number) - 1 for number in numbers)
        rows[i], rows[j] = rows[j], rows[i]
    elif verb == "Divide":
        i = int(numbers[0]) - 1
        rows[i] = [entry / numbers[1] for entry in rows[i]]
    else:
        factor = {"Add": 1, "Subtract": -1}[verb] * numbers[0]
        source, i = (int(number) - 1 for number in numbers[1:])
        rows[i] = [a + factor * b for a, b in zip(rows[i], rows[source])]
    return rows


@given(invertible_matrices())
def test_obeying_the_words_turns_A_into_I_and_I_into_the_inverse(A):
    n = A.shape[0]
    (_, rows), *steps = steps_of(explain_inverse(A))
    assert Matrix(row[:n] for row in rows) == A
    for words, picture in steps:
        rows = obey(words, rows)
        assert rows == picture
    assert Matrix(row[:n] for row in rows) == Matrix.identity(n)
    assert Matrix(row[n:] for row in rows) @ A == Matrix.identity(n)


@given(singular_matrices())
def test_a_singular_matrix_is_explained_up_to_the_missing_pivot(A):
    assert explain_inverse(A).endswith("no pivot left: A is singular, and has no inverse.")


def test_a_float_is_read_as_it_was_typed():
    assert "Divide row 1 by 1/10:" in explain_inverse([[0.1]])


@pytest.mark.parametrize("A", [[[1, 2]], Matrix.identity(13)])
def test_only_small_square_matrices_are_explained(A):
    with pytest.raises(ShapeError, match="square matrix of at most 12 rows"):
        explain_inverse(A)
