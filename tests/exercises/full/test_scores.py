"""What `grade` prints: catches, tables, and the tests that earn nothing."""

import csv
import json
from unittest import mock

import pytest

from examples.exercises import marking
from examples.exercises.bugs import BUGS, LEVELS
from examples.exercises.rewrites import REWRITES

NO_CREDIT = {bug.name: "survived" for bug in LEVELS["warmup"]}


@pytest.fixture
def short_level(monkeypatch):
    """Cuts warmup down to two bugs, and no rewrites."""
    monkeypatch.setitem(LEVELS, "warmup", (BUGS["capped"], BUGS["never-negative"]))
    monkeypatch.setitem(REWRITES, "warmup", ())


def test_a_catch_comes_with_its_shrunk_counterexample(grader, learner_file, short_level):
    file = learner_file("""
        @given(st.integers(0, 10**6))
        def test_doubles(x):
            print("noise")
            note("a remark")
            assert double(x) == 2 * x
    """)
    status, out, err = grader(file)
    assert [line.strip() for line in out.splitlines()] == [
        "caught     bug 1: capped",
        "in test_doubles",
        "x = 501",
        "a remark",
        "line 10: assert double(x) == 2 * x",
        "AssertionError: assert 1000.0 == (2 * 501)",
        "survived   bug 2",
        "",
        "Score: 1 of 2 bugs on level warmup.",
        "Next, catch bug 2. For a hint:",
        "python -m examples.exercises.grade warmup --hint 2",
    ]
    assert "Planting 2 bugs .." in err
    assert "noise" not in err
    assert status == 0


def test_the_table_shows_which_property_catches_which_bug(grader, learner_file, short_level):
    file = learner_file("""
        def test_pasted(): assert double(-1) == -2
        @given(st.integers(-9, 9))
        def test_small(x): assert double(x) == 2 * x
        @given(st.integers(-10**6, 10**6))
        def test_large(x): assert double(x) == 2 * x
    """)
    assert grader(file, "--by-property")[1].splitlines()[-5:-1] == [
        "bug  1  2  caught",
        "     .  e       0  test_pasted",
        "     .  X       1  test_small",
        "     X  X       2  test_large",
    ]


def test_several_files_get_a_csv_row_each(grader, learner_file, short_level, monkeypatch):
    file = learner_file("def test_pasted(): assert double(-1) == -2", name="=warmup.py")
    monkeypatch.chdir(file.parent)
    status, out, _ = grader("missing.py", file.name, "warmup")
    assert list(csv.reader(out.splitlines())) == [
        ["submission", "level", "score", "bugs", "by example", "problems", "problem"],
        ["missing.py", "", "0", "", "0", "1", mock.ANY],
        ["'=warmup.py", "warmup", "0", "2", "1", "0", ""],
        ["warmup", "warmup", "1", "2", "0", "0", ""],
    ]
    assert status == 1 and "missing.py is neither a level nor a file" in out


def test_a_test_that_rejects_a_correct_rewrite_earns_nothing(grader, learner_file):
    file = learner_file("""
        @given(st.integers(-9, 9))
        def test_wording(x):
            assert double(x) == 2 * x
            with pytest.raises(ValueError) as raised: normal_equation([1, 2], [1, 2], ridge=-1)
            assert not str(raised.value).endswith("reference.")
    """)
    status, out, err = grader(file, "--json")
    assert (status, json.loads(out)) == (1, NO_CREDIT)
    assert "test_wording tests the implementation" in err


def test_properties_that_do_not_hold_are_explained_and_earn_nothing(grader, learner_file):
    file = learner_file("""
        @given(st.integers(0, 9))
        def test_false(x):
            print("noise")
            assert double(x) == x
        def test_typo():
            assert duble(1) == 2
        def test_without_given(x):
            assert double(x) == 2 * x
        @given(st.integers())
        def test_filtered(x):
            assume(False)
        @pytest.mark.skip
        def test_skipped():
            assert double(-1) == -2
    """)
    status, out, err = grader(file, "--json")
    assert (status, json.loads(out)) == (1, NO_CREDIT)
    assert "test_false is wrong: it fails on the correct library" in err
    assert "    x = 1\n" in err
    assert "test_typo is wrong: it raises an error" in err
    assert "NameError" in err
    assert "Nothing supplies the argument 'x'" in err
    assert "build valid inputs instead" in err
    assert "test_skipped is skipped" in err
    assert "Warning: test_filtered, on line 15, asserts nothing" in err


def test_an_endless_loop_earns_nothing(grader, learner_file, monkeypatch):
    monkeypatch.setattr(marking, "time_limit", lambda: 0.5)
    file = learner_file("def test_loop():\n    while True: pass", preamble="")
    status, out, err = grader(file, "--json")
    assert (status, json.loads(out)) == (1, NO_CREDIT)
    assert "endless loop" in err
