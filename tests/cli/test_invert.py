"""A typed matrix is inverted in fractions."""

import pytest


@pytest.mark.parametrize("typed", ["2 1; 5 3", "2,1;5,3;", "[[2, 1], [5, 3]]", "4/2 1.0\n.5e1 +3"])
def test_the_last_picture_holds_the_inverse(cli, typed):
    *_, top, bottom, _ = cli.output(["invert", typed]).splitlines()
    assert (top, bottom) == ("  [ 1  0 |  3  -1 ]", "  [ 0  1 | -5   2 ]")


def test_a_singular_matrix_shows_its_steps_and_then_fails(cli):
    out, err = cli.run(["invert", "1 2; 2 4"], None, status=2)
    assert "Column 2 has no pivot left" in out
    assert "singular" in err


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1 2; 3", "row 2"),
        ("1 2", "square"),
        ("", "empty"),
        ("1 x; 3 4", "'x' cannot be an entry"),
        ("1/0", "'1/0' cannot be an entry"),
        ("1e999999999", "cannot be an entry"),
    ],
)
def test_what_is_no_square_matrix_is_refused(cli, typed, message):
    assert message in cli.error(["invert", typed])
