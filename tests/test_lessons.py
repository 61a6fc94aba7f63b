"""Every lesson runs, prints the figures that its prose quotes, and has a Try that works."""

import io
import re
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from decimal import Decimal
from functools import cache
from pathlib import Path
from unittest.mock import patch
from xml.etree import ElementTree

import pytest

from tests.lessons import FOLDER, LESSONS, cells, code, prose
from tests.oracle import whole_idea
from tests.tables import ROOT

pytestmark = pytest.mark.slow

NUMBER = r"\d+(?:\.\d+)?(?:e[-+]?\d+)?"
# From calculation by hand, or from statsmodels: none is the lesson's own word for it.
KNOWN = {
    "00_the_whole_idea": ["equation:  y = 1.0000 + 2.0000 x", "descent: y = 1.0000 + 2.0000 x"],
    "01_y_equals_2x": ["X'y = 28  theta = 2", "step 1: theta = 22/15", "y = 2*x"],
    "02_gauss_jordan": ["[ 1  0 | -1/8  1/4 ]", "no_swap: a = 0.0", "largest: a = 1.0"],
    "03_several_features": ["1.84506, 0.654864, 0.711063, -0.562568", "loss 0.095891"],
    "04_learning_rate": ["0.035: loss 0.0958907", "0.05: loss nan", "0.0358045"],
    "05_scaling": ["-57.9877 + 4.70816*diameter + 0.339251*height"],
    "08_two_slips": ["without_n: losses nan, nan"],
    "11_where_digits_go": ["after 2 of refinement: 16 digits", "the library: 16 digits"],
    "12_residuals": ["theta = -6.63162, 1.98265, 1.11712", "-6.63162 + 1.98265*log(diameter)"],
    "14_choosing_a_model": ["left out 20.57", "ridge 1   : left out 16.00"],
    "15_standard_errors": ["formula:   8.63823, 0.264265", "library:   8.63823, 0.264265"],
    "16_p_values": ["t = 2.6066", "p = 0.0145, on 28"],
    "18_yes_or_no": ["theta = -21.12559", "-21.1256 + 1.29475*mm"],
    "20_confidence_intervals": [
        "t = 2.045 for",
        "interval 0.395, 1.71",
        "the mean:   76.2, 81.6",
        "a new tree: 67.3, 90.6",
    ],
    "21_a_whole_analysis": ["Dropped 11 of 344", "20.3625    3.35299", "test set 262.3 g"],
}


@cache
def as_a_script(lesson):
    """What a lesson prints with nothing installed, and the files that it leaves."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-E", "-S", FOLDER / f"{lesson}.py"]
        story = subprocess.check_output(command, cwd=folder, text=True)
        return story, list(Path(folder).iterdir())


def printed(lesson):
    """Its results, without the lines that say how to get its pictures."""
    story, _ = as_a_script(lesson)
    return re.sub(r"\(Name a folder .*\n", "", story)


@cache
def tried(lesson):
    """What a lesson prints after the change in its Try, and the pictures that it displays."""
    names = {"__name__": "__main__", "__file__": str(FOLDER / f"{lesson}.py")}
    output, pictures = io.StringIO(), []
    as_in_a_notebook = patch("builtins.display", pictures.append, create=True)
    with redirect_stdout(output), as_in_a_notebook, patch.object(sys, "path", sys.path[:]):
        exec(code(lesson).replace(*the_try(lesson)), names)
    return output.getvalue(), pictures


def the_try(lesson):
    return re.search(r"\*\*Try:\*\* Change `(.*?)` to `(.*?)`", prose(lesson)).groups()


def unfounded(words, evidence):
    """The figures in these words to which no number in the evidence rounds.

    A figure has a point, an exponent, a fraction bar or a per cent sign: counts are not checked.
    """
    numbers = [Decimal(number) for number in re.findall(NUMBER, evidence)]

    def is_founded(figure):
        if "/" in figure or "%" in figure:
            return figure in evidence
        half_a_place = Decimal("0.5").scaleb(Decimal(figure).as_tuple().exponent)
        return any(abs(number - Decimal(figure)) <= half_a_place for number in numbers)

    figures = re.findall(rf"\d+/\d+|\d+%|{NUMBER}", re.sub("`.*?`", "", words))
    return [figure for figure in figures if not figure.isdecimal() and not is_founded(figure)]


def digits_after(label, story):
    return int(re.search(rf"^{label}: (\d+) digits", story, re.MULTILINE)[1])


def test_a_figure_must_be_the_rounding_of_a_number_that_was_printed():
    words = "0.31, 0.32, 2e-04, 3e-04, 14/3, 14/5, 97% and 98% of 150"
    assert unfounded(words, "0.3096 0.00021 14/3 97%") == ["0.32", "3e-04", "14/5", "98%"]


@pytest.mark.parametrize("lesson", KNOWN)
def test_a_lesson_prints_the_known_answers(lesson):
    assert [fact for fact in KNOWN[lesson] if fact not in printed(lesson)] == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_prose_quotes_only_figures_that_the_code_holds_or_prints(lesson):
    body, _ = prose(lesson).split("**Try:**")
    assert unfounded(body, printed(lesson) + code(lesson)) == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_try_as_written_prints_its_answer(lesson):
    old, _ = the_try(lesson)
    story, _ = tried(lesson)
    _, answer = prose(lesson).split("**Answer:**")
    assert code(lesson).count(old) == 1
    assert unfounded(answer, story) == []
    assert (story == printed(lesson)) == answer.startswith(" Nothing")


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_picture_is_well_formed_and_finite_after_the_try(lesson):
    _, pictures = tried(lesson)
    assert len(pictures) == code(lesson).count("show(")
    for picture in pictures:
        shapes = [e.get("d", "") + e.get("points", "") for e in ElementTree.XML(picture).iter()]
        assert any(shapes) and not re.search("nan|inf", "".join(shapes))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_listed_by_its_question_and_points_into_the_textbook(lesson):
    number, question = re.match(r"# # (\d+)\. (.*)", cells(lesson)[0][1]).groups()
    assert int(number) == int(lesson[:2]) == LESSONS.index(lesson)
    assert f"]({lesson}.py) | {question} |" in (FOLDER / "README.md").read_text(encoding="utf-8")
    links = re.findall(r"\]\((.*?)\)", prose(lesson).split("**Read next:**")[1])
    assert links and all("/textbook/" in link for link in links)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lessons_links_lead_to_files(lesson):
    links = re.findall(r"\]\((.*?)\)", prose(lesson))
    assert [link for link in links if not (FOLDER / link).is_file()] == []


@pytest.mark.parametrize("lesson", LESSONS[1:])
def test_a_lesson_ends_with_the_library(lesson):
    assert "tinyreg." in [text for kind, text in cells(lesson) if not kind][-1]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_runs_as_a_script_with_nothing_installed_and_writes_nothing(lesson):
    story, files = as_a_script(lesson)
    assert story.strip() and story.isascii()  # so that any terminal can show it
    assert files == []


def test_the_first_lesson_writes_the_plot_in_the_docs_to_a_folder_that_is_named(tmp_path):
    command = [sys.executable, "-m", "examples.01_y_equals_2x", tmp_path / "plots"]
    subprocess.check_output(command, cwd=ROOT)
    made, shown = (folder / "descent.svg" for folder in (tmp_path / "plots", ROOT / "docs"))
    assert ElementTree.canonicalize(from_file=made) == ElementTree.canonicalize(from_file=shown)


def test_the_ways_out_of_the_trap_differ_in_coefficients_and_not_in_predictions():
    story = printed("10_dummy_trap")
    assert len(set(re.findall(r"theta = (.*)", story))) == 3
    assert story.count("predicts 1.464, 4.26, 5.552") == 3


def test_neither_exact_sums_nor_refinement_is_a_cure_alone():
    lesson = "11_where_digits_go"
    assert digits_after("in floats", printed(lesson)) in range(6, 9)
    assert digits_after("exact sums, solved in floats", printed(lesson)) in range(6, 9)
    assert digits_after("after 2 of refinement", tried(lesson)[0]) in range(6, 10)


def test_the_intervals_by_hand_are_the_librarys():
    intervals = re.findall(r"[\d.]+, [\d.]+$", printed("20_confidence_intervals"), re.MULTILINE)
    assert len(intervals) == 6 and intervals[:3] == intervals[3:]


@pytest.mark.parametrize("unit", [1, 0.1])
def test_the_whole_idea_refuses_the_matrix_of_one_to_nine(unit):
    with pytest.raises(ValueError, match="singular"):
        whole_idea.inverse([[unit * (3 * i + j) for j in (1, 2, 3)] for i in range(3)])
