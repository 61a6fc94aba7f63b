"""A right textbook works however it is written, and a half-written one goes as far as it can."""

import shutil

import pytest

from examples.playground.data import ROOT

from ..asking import ask
from ..learners import BLANK, failing, rewrite, write

PART_TWO = ["features", "stochastic", "ridge", "validation", "inference", "logistic"]
CLEAR = """
    top, swap, pivot, factors = step
    rows[top], rows[swap] = rows[swap], rows[top]
    rows[top] = [entry * (1 / pivot) for entry in rows[top]]
    for i in range(len(rows)):
        if {condition}:
            rows[i] = [a - factors[i] * b for a, b in zip(rows[i], rows[top])]
"""
INVERSE_OF_2_BY_2 = """
    (a, b), (c, d) = self.rows
    return Matrix([[entry / (a * d - b * c) for entry in row] for row in [[d, -b], [-c, a]]])
"""


def write_clear(folder, condition="i != top"):
    write(folder, "gauss_jordan.py", "clear", CLEAR.format(condition=condition))


def test_a_clear_that_multiplies_by_the_reciprocal_works(mine):
    write_clear(mine)
    assert failing(mine) == set()
    assert ask("invert", mine, matrix="3 7 2; 5 1 8; 4 9 6") == ask(
        "invert", matrix="3 7 2; 5 1 8; 4 9 6"
    )


def test_the_steps_follow_the_learners_choice_of_pivot(mine):
    write(mine, "gauss_jordan.py", "largest", "return top")
    found = ask("invert", mine)
    assert found["frames"][1]["words"] == "Subtract 3 times row 1 from row 2."
    assert found["frames"][-1] == ask("invert")["frames"][-1]


def test_an_inverse_that_does_without_the_helpers_is_told_why_invert_needs_them(mine):
    write(mine, "matrix.py", "inverse", INVERSE_OF_2_BY_2)
    for helper in ("largest", "clear"):
        write(mine, "gauss_jordan.py", helper, BLANK)
    assert ask("fit", mine)["theta"] == pytest.approx([1, 0.5])
    assert "even if your inverse does without them" in ask("invert", mine)["note"]


def test_a_textbook_in_one_file_with_no_helpers_works(tmp_path):
    shutil.copy(ROOT / "tests" / "exercises" / "indexed_textbook.py", tmp_path / "__init__.py")
    for view, part in [("fit", "theta"), ("descend", "lossCurve"), ("classify", "Theta")]:
        found = ask(view, tmp_path)
        assert "problem" not in found and len(found[part]) == len(ask(view)[part])
    assert ask("classify", tmp_path)["loss"] == pytest.approx(ask("classify")["loss"], rel=1e-9)
    assert "steps of eliminate" in ask("invert", tmp_path)["note"]


def test_part_one_alone_runs_all_but_overfit(mine):
    for name in PART_TWO:
        (mine / f"{name}.py").unlink()
    assert failing(mine) == {"overfit"}
    assert "problem" not in ask("descend", mine, standardised=True)
    assert "second part" in ask("overfit", mine)["note"]


@pytest.mark.parametrize(
    ("file", "function", "last_part"),
    [("validation.py", "cross_validate", "error"), ("inference.py", "bootstrap", "validated")],
)
def test_overfit_goes_as_far_as_part_two_is_written(mine, file, function, last_part):
    write(mine, file, function, BLANK)
    found = ask("overfit", mine)
    assert found[last_part] == ask("overfit")[last_part]
    assert f"{function} is not written yet" in found["problem"]["text"]


def test_a_clear_that_changes_the_pivots_row_is_shown_what_it_left(mine):
    write_clear(mine, condition="True")
    found = ask("invert", mine, matrix="2 0; 0 1")
    assert found["frames"][-2]["rows"][0] == ["1", "0", "1/2", "0"]
    assert found["frames"][-1]["rows"][0] == ["-1", "0", "-1/2", "0"]
    assert found["frames"][-1]["marked"] == [(0, 0), (0, 2)]


@pytest.mark.parametrize(
    ("function", "statement", "words"),
    [
        ("clear", BLANK, "clear is not written yet"),
        ("clear", "return", "The marked entries differ"),
        ("clear", "rows[0][0] = float('nan'); return", "needs a matrix of 2×4 finite numbers"),
        ("clear", "rows.clear(); return", "needs a matrix of 2×4"),
        ("clear", "if step.top == step.swap: return", "The marked entries differ"),
        ("clear", "if step.top == step.swap: rows.pop(); return", "needs a matrix of 2×4"),
        ("eliminate", "return", "needs a Step"),
        ("eliminate", "yield 7", "needs a Step"),
    ],
)
def test_faulty_elimination_is_never_shown_to_reach_the_inverse(mine, function, statement, words):
    rewrite(mine, "gauss_jordan.py", function, statement)
    found = ask("invert", mine)
    first, last = found["frames"][0], found["frames"][-1]
    assert words in found.get("problem", {}).get("text", last["words"])
    assert first["rows"] == [["1", "2", "1", "0"], ["3", "4", "0", "1"]] and "inverted" not in last
