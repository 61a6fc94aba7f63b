"""Marks are by stage: a mistake costs the stage that it is in, and no other."""

import pytest
from hypothesis import settings

from examples.exercises.blanks import write_blanks
from examples.exercises.bugs import BUGS
from examples.exercises.plant import AT_THE_END, AT_THE_START, Edit
from examples.exercises.progress import fates, progress_of
from examples.exercises.stages import NAMED, STAGES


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
