"""What the grader tells a learner. Each subprocess is costly, so full/ has the rarer cases."""

import ast
import json
from unittest import mock

import pytest

from examples.exercises import grade, scoreboard
from examples.exercises.bugs import BUGS, LEVELS
from examples.exercises.plant import Edit
from examples.exercises.results import Result, decisive, fate_of
from examples.exercises.slips import slips

NO_CREDIT = {bug.name: "survived" for bug in LEVELS["warmup"]}


def test_an_empty_file_earns_nothing(grader, learner_file):
    status, out, err = grader(learner_file("", preamble=""))
    assert (status, out[:13]) == (1, "Score: 0 of 7")
    assert "no properties" in err


def test_a_syntax_error_is_shown_with_its_line(grader, learner_file):
    status, out, err = grader(learner_file("\ndef test_it(x)\n    assert x"), "--json")
    assert (status, json.loads(out)) == (1, NO_CREDIT)
    assert "syntax error on line 6" in err
    assert "def test_it(x)" in err


def test_a_file_in_utf_16_is_explained(grader, learner_file):
    file = learner_file("")
    file.write_text("x = 1", encoding="utf-16")
    status, _, err = grader(file)
    assert status == 1
    assert "Save it as UTF-8" in err


@pytest.mark.parametrize("package", ["hypothesis", "pytest"])
@pytest.mark.parametrize("arguments", [[], ["--json"], ["--csv"], ["matrix"]])
def test_a_missing_package_is_named_and_no_mark_is_written(grader, package, arguments):
    with mock.patch.dict("sys.modules", {package: None}):
        status, out, err = grader("warmup", *arguments)
    assert (status, out) == (1, "")
    assert f"-m pip install {package}\n" in err


def test_a_bug_that_no_longer_fits_the_library_stops_the_marking(grader, monkeypatch):
    stale = BUGS["capped"]._replace(edits=[Edit("textbook.vectors:dot", "gone", "0")])
    monkeypatch.setitem(LEVELS, "warmup", (stale,))
    status, out, err = grader("warmup", "--json")
    assert (status, out) == (1, "")
    assert "bug 1 cannot be planted in textbook.vectors:dot" in err


@pytest.mark.parametrize(
    "name", ["matrix.py", "test_matrix.py", "My-Matrix.2.py", "composite_matrix.py"]
)
def test_the_level_comes_from_the_files_name(learner_file, name):
    file = learner_file("", name=name)
    assert grade.locate(str(file)) == ("matrix", file)


@pytest.mark.parametrize("name", ["mine.py", "matrix_inverse.py", "matrix.txt"])
def test_a_misnamed_file_is_told_how_to_be_named(grader, learner_file, name):
    status, out, err = grader(learner_file("", name=name))
    assert (status, out) == (2, "")
    assert "a name such as my_matrix.py" in err


@pytest.mark.parametrize(
    ("arguments", "choices"),
    [
        (["matrices"], "warmup, matrix, inverse"),
        (["warmup", "--hint", "no-row-swaps"], "from 1 to 7"),
        (["warmup", "--hint", "8"], "from 1 to 7"),
        (["warmup", "matrix", "--json"], "take one level or file"),
        (["warmup", "--step", "2"], "from 1 to 7"),
    ],
)
def test_a_bad_command_line_lists_the_choices(grader, arguments, choices):
    status, out, err = grader(*arguments)
    assert (status, out) == (2, "")
    assert choices in err


@pytest.mark.parametrize("level", LEVELS)
def test_hints_come_one_step_at_a_time(grader, level):
    for number, bug in enumerate(LEVELS[level], 1):
        steps = [[], ["--step", 2], ["--step", 3]]
        first, second, third = (grader(level, "--hint", number, *step)[1] for step in steps)
        assert first == grader(level, "--hint", bug.name)[1]
        assert "\n2. " not in first and first.endswith("--step 2\n")
        assert "\n2. " in second and bug.shows_on not in second and bug.name not in second
        assert bug.shows_on in third and "--step" not in third
        assert third.isascii()


def test_the_last_hint_shows_the_edit(grader):
    _, out, _ = grader("inverse", "--hint", "determinant-ignores-swaps", "--step", 3)
    assert out.splitlines()[-3:] == [
        "   The edit in pivot_product, in tinyreg/numerics/solving.py, is:",
        "   - step.swap != step.top",
        "   + False",
    ]


@pytest.mark.parametrize(
    ("statuses", "fate"),
    [
        (["passed", "skipped", "unusable"], "survived"),
        (["passed", "timed out"], "timed out"),
        (["timed out", "crashed", "waiting"], "crashed"),
        (["timed out", "caught"], "caught"),
        (["timed out", "by example"], "by example"),
        (["by example", "crashed"], "crashed"),
        (["unchecked"], "survived"),
    ],
)
def test_a_catch_outranks_an_example_which_outranks_a_timeout(statuses, fate):
    assert fate_of(decisive([Result("test_it", status) for status in statuses])) == fate


@pytest.mark.parametrize(
    ("level", "status", "advice"),
    [
        ("warmup", "crashed", "exercises.grade matrix"),
        ("warmup", "timed out", "Next, catch bug 1"),
        ("warmup", "by example", "earns nothing. An example checks only"),
        ("stateful", "caught", "the last level"),
    ],
)
def test_the_scoreboard_says_what_to_try_next(level, status, advice):
    assert advice in scoreboard.scoreboard(level, {"a-bug": Result("test_it", status)})


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        ("def test_a(): 1 == 2", "asserts nothing"),
        ("class TestA:\n def test_a(self): return 1 == 2", "asserts nothing"),
        ("@given(s)\ndef law(x): assert x", "Begin its name with test_"),
        ("def test_a(): assert 1\ndef test_a(): assert 2", "the same name"),
    ],
)
def test_a_silent_slip_draws_a_warning(source, warning):
    (found,) = slips(ast.parse(source))
    assert warning in found


@pytest.mark.parametrize(
    "source",
    [
        "def test_a():\n with pytest.raises(E): f()",
        "def test_a(self): self.assertEqual(1, 1)",
        "def test_a(): outer()\ndef outer(): inner()\ndef inner(): assert 1",
    ],
)
def test_other_ways_of_checking_draw_none(source):
    assert not list(slips(ast.parse(source)))
