"""Each bug and each rewrite fits the library as it stands.

When you change a function that one of them edits, the first test here says which, and where.
"""

import ast
import importlib
import re
from unittest import mock

import pytest

from examples.exercises.bugs import BUGS, LEVELS
from examples.exercises.plant import AT_THE_END, AT_THE_START, Edit, edited, misfit, plant
from examples.exercises.rewrites import REWRITES
from examples.exercises.source import ROOT

CHANGES = {**BUGS, **{each.name: each for rewrites in REWRITES.values() for each in rewrites}}
each_change = pytest.mark.parametrize("change", CHANGES.values(), ids=list(CHANGES))

# The bugs that were released, level by level. Marks that instructors keep refer to these names.
RELEASED = """
never-negative capped whole-numbers-only predictions-sorted repeats-dropped

transpose-does-nothing transpose-rotates no-shape-check rows-times-rows last-term-dropped
product-transposed subtracts-backwards scaling-loses-the-sign

no-row-swaps pivot-without-abs first-usable-pivot finished-rows-searched swap-forgets-right-half
clears-only-below small-means-singular singular-only-at-zero solve-changes-its-input
determinant-ignores-swaps

intercept-negated no-intercept coefficients-reversed last-row-dropped mean-over-n-minus-1
weights-ignored intercept-penalised ridge-halved

steps-uphill gradient-lacks-its-2 gradient-lacks-its-n gradient-computed-once
one-parameter-at-a-time one-step-too-few stops-without-abs silent-divergence

probabilities-rounded no-shift-by-largest scores-negated indices-as-labels units-forgotten
intercepts-penalised penalty-grows-with-n
"""


@each_change
def test_its_edits_fit_their_functions(change):
    assert misfit(change.name, change.edits) is None


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (Edit("textbook.vectors:dot", "a * b", "0"), "`a * b` 0 times"),
        (Edit("textbook.vectors:dot", "len(a)", "0"), "`len(a)` 2 times"),
        (Edit("textbook.vectors:cross", "a", "b"), "no function cross"),
        (Edit("textbook.tensors:dot", "a", "b"), "tensors.py"),
    ],
)
def test_an_edit_that_does_not_fit_names_the_bug_and_the_function(edit, reason):
    message = misfit("a-bug", [edit])
    assert f"a-bug cannot be planted in {edit.where}" in message
    assert reason in message


@pytest.mark.parametrize("old", ["2 * x", "return 2 * x", AT_THE_START, AT_THE_END])
def test_docstrings_comments_layout_and_other_functions_do_not_upset_an_edit(tmp_path, old):
    file = tmp_path / "double.py"
    file.write_text(
        'def f(x):\n    """return 2 * x"""\n    return (2*  # 2 * x\n        x)\n'
        "def g(x):\n    return 2 * x\n"
        "f = abs\n"  # as the textbook does with dot
    )
    new = {"2 * x": "3 * x", AT_THE_END: "result += x"}.get(old, "return 3 * x")
    with mock.patch.object(Edit, "path", file):
        tree = edited(file, [Edit("double:f", old, new)])
    names = {}
    exec(ast.unparse(tree), names)
    assert (names["f"](1), names["g"](1)) == (3, 2)


def test_a_bug_cannot_be_planted_too_late():
    importlib.import_module("tinyreg")
    with pytest.raises(RuntimeError, match="imported already"):
        plant(BUGS["capped"].edits)


def test_the_released_bugs_keep_their_names_and_their_places():
    assert len(RELEASED.split()) == 46
    for names, bugs in zip(map(str.split, RELEASED.split("\n\n")), LEVELS.values()):
        assert [bug.name for bug in bugs[: len(names)]] == names


def test_the_readme_counts_the_bugs_rightly():
    readme = (ROOT / "examples/exercises/README.md").read_text(encoding="utf-8")
    counts = {level: int(n) for level, n in re.findall(r"starters/(\w+)\.py\) \| (\d+)", readme)}
    assert counts == {level: len(bugs) for level, bugs in LEVELS.items()}
    assert f"plants {len(BUGS)} bugs" in readme
    assert sum(counts.values()) == len(BUGS)  # so no two bugs share a name
