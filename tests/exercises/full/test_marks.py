"""Marks are by stage: a mistake costs the stage that it is in, and no other."""

import csv

import pytest
from hypothesis import settings

from examples.exercises.blanks import write_blanks
from examples.exercises.bugs import BUGS
from examples.exercises.plant import AT_THE_END, AT_THE_START, Edit
from examples.exercises.progress import fates, progress_of
from examples.exercises.stages import NAMED, STAGES
from tests.exercises.conftest import blanked, edit


def lost(folder, task):
    found = fates(progress_of(folder, task, to_the_end=True))
    return [name for name, fate in found.items() if fate != "passed"]


def spoilt(stage):
    """Edits after which each of a stage's functions does nothing."""
    module = f"textbook.{stage.file[:-3]}"
    return [Edit(f"{module}:{name}", AT_THE_START, "return") for name in stage.functions]


def pytest_generate_tests(metafunc):
    """The laws take seconds for each stage, so only a long run gives each a turn by itself."""
    if "stage" in metafunc.fixturenames:
        long = settings.default == settings.get_profile("long")
        metafunc.parametrize("task", ["examples", "laws"] if long else ["examples"])
        metafunc.parametrize("stage", STAGES, ids=list(NAMED))


def test_a_textbook_that_is_wrong_in_one_stage_loses_that_stage_alone(textbook_copy, stage, task):
    assert lost(textbook_copy(*spoilt(stage)), task) == [stage.name]


@pytest.mark.parametrize("first", [0, 1])
def test_a_textbook_that_is_wrong_in_every_other_stage_keeps_the_rest(textbook_copy, first):
    wrong = STAGES[first::2]
    folder = textbook_copy(*(edit for stage in wrong for edit in spoilt(stage)))
    assert lost(folder, "laws") == [stage.name for stage in wrong]


def test_a_dot_that_lacks_only_its_length_check_costs_one_stage(textbook_copy):
    assert lost(textbook_copy(*BUGS["no-shape-check"].edits), "laws") == ["dot"]


def test_a_dot_that_spoils_fractions_is_not_excused_as_a_helper(textbook_copy):
    folder = textbook_copy(Edit("textbook.vectors:dot", AT_THE_END, "result += 0.0"))
    assert fates(progress_of(folder, "laws"))["dot"] == "failed"


def test_a_stage_may_call_a_later_one_that_is_wrong(textbook_copy):
    by_ridge = "from .ridge import ridge_regression\nreturn ridge_regression(X, y, 0)"
    folder = textbook_copy(
        Edit("textbook.least_squares:normal_equation", AT_THE_START, by_ridge),
        Edit("textbook.ridge:ridge_regression", AT_THE_END, "result = [0] * len(result)"),
    )
    assert lost(folder, "examples") == ["ridge"]


def test_an_endless_loop_costs_one_stage(textbook_copy):
    folder = textbook_copy(Edit("textbook.matrix:Matrix.T", AT_THE_START, "while True: pass"))
    assert lost(folder, "examples") == ["transpose"]


@pytest.mark.parametrize("line", ["def (", "import maths"])
def test_a_file_that_cannot_be_imported_costs_its_own_stages(textbook_copy, line):
    folder = textbook_copy(least_squares=line)
    assert lost(folder, "examples") == ["normal-equation", "loss", "gradient"]


def test_a_function_that_is_deleted_costs_one_stage(textbook_copy):
    assert lost(textbook_copy(least_squares="del gradient"), "examples") == ["gradient"]


def test_the_blanks_earn_nothing_and_nor_does_deleting_them(tmp_path):
    write_blanks(tmp_path)
    assert lost(tmp_path, "laws") == list(NAMED)
    for file in {stage.file for stage in STAGES}:
        (tmp_path / file).unlink()
    assert lost(tmp_path, "examples") == list(NAMED)


def marks(builder, *folders):
    return list(csv.DictReader(builder("check", *folders, "--csv")[1].splitlines()))


def test_a_scratch_file_that_is_never_imported_costs_nothing(textbook_copy):
    folder = textbook_copy()
    (folder / "scratch.py").write_text("import tinyreg\nimport numpy\ndef (")
    assert lost(folder, "examples") == []


def test_a_learners_own_file_gets_our_code_for_a_blank_too(textbook_copy):
    use_it = edit("loss", AT_THE_START, "from .extra import square\nreturn square(r) / len(r)")
    folder = textbook_copy(use_it, *blanked(STAGES[:1]), __init__="from . import extra")
    (folder / "extra.py").write_text("from .vectors import dot\ndef square(r): return dot(r, r)")
    assert lost(folder, "examples") == ["dot"]


def test_work_that_is_handed_in_deeper_gets_the_same_mark(builder, textbook_copy, tmp_path):
    for place in ("a/mine", "b/week 1/textbook", "c"):
        textbook_copy(*blanked(STAGES[2:]), to=place)
    rows = marks(builder, *(tmp_path / name for name in "abc"))
    assert [(row["passed"], row["problem"]) for row in rows] == [("2", "")] * 3


def test_where_nothing_can_run_the_last_column_says_why(builder, textbook_copy, tmp_path):
    textbook_copy(to="broken", __init__="import numpy")
    textbook_copy(to="two/first"), textbook_copy(to="two/second")
    textbook_copy(to="checkout/tinyreg/textbook")
    reasons = {"broken": "numpy is not allowed", "two": "several", "checkout": "not a textbook"}
    for row, reason in zip(
        marks(builder, *(tmp_path / name for name in reasons)), reasons.values()
    ):
        assert list(row)[-1] == "problem" and reason in row["problem"]
        assert row["passed"] == "0" and {row[name] for name in NAMED} == {"waiting"}


@pytest.mark.parametrize("task", ["laws", "examples"])
def test_the_marks_are_the_same_with_numpy_and_without(textbook_copy, tmp_path, monkeypatch, task):
    """Whatever is installed here, a numpy of our own is put first: one works, and one is absent."""
    fallback = "try:\n  import numpy\n  return None\nexcept ImportError: pass"
    folder = textbook_copy(
        edit("Matrix.T", AT_THE_START, "import numpy"),
        edit("Matrix.inverse", AT_THE_START, fallback),
        edit("loss", AT_THE_START, "import importlib; importlib.import_module('tinyreg')"),
        edit("gradient", AT_THE_START, "__import__('numpy')"),
        edit("softmax", AT_THE_START, "import statistics, os.path; from textbook import vectors"),
        edit("powers", AT_THE_START, "import importlib.util as u\nif u.find_spec('numpy'): 1 / 0"),
        *blanked(STAGES[14:]),
        ridge="import numpy as np",
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    expected = ["transpose", "loss", "gradient", "features", "ridge", *list(NAMED)[14:]]
    for numpy in ("ndarray = bool_ = type('A', (), {})", "raise ModuleNotFoundError('numpy')"):
        (tmp_path / "numpy.py").write_text(numpy)
        assert lost(folder, task) == expected


def test_a_redesigned_helper_is_still_excused_after_an_endless_loop(textbook_copy):
    folder = textbook_copy(
        edit("probabilities", "softmax(row)", "softmax(*row)"),
        edit("powers", AT_THE_START, "while True: pass"),
        *blanked(STAGES[12:19]),
        classification="usual = softmax\ndef softmax(*scores): return usual(scores)",
    )
    assert lost(folder, "laws") == list(NAMED)[11:19]
