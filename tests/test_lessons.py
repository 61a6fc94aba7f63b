"""Every lesson runs, and tells its story with the right numbers."""

import re
import runpy
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.oracle import whole_idea

ROOT = Path(__file__).parents[1]
KEY_NUMBERS = {
    "01_y_equals_2x": [
        "X'X = 14 and X'y = 28, so theta = 2.",
        "step 1: theta = 22/15",
        "descent, step 100: y = 2*x",
    ],
    "02_gauss_jordan": [
        "[ 1  0 | -1/8  1/4 ]",
        "without a swap: a = 0.0, b = 1.0",
        "with a swap: a = 1.0, b = 1.0",
        "rank is 1, and the determinant is 0",
    ],
    "03_several_features": [
        "normal_equation:  1.845061, 0.654864, 0.711063, -0.562568",
        "gradient_descent: 1.845061, 0.654864, 0.711063, -0.562568",
        "least loss is 0.095891",
    ],
    "05_classes": [
        "step 0: loss 1.666667",
        "step 1: loss 1.495116",
        "step 1000: loss 0.082153",
        "1.882596, -0.275324, -0.336652, 0.392140, 0.247441",
        "least loss is 0.046385",
    ],
    "06_dummy_trap": [
        "shape (4, 4) but the rank 3",
        "'virginica' is a combination of the intercept, 'setosa' and 'versicolor'",
    ],
    "07_where_digits_go": ["1e16 + 1 - 1e16 is 0.0", "no longer be told from a singular matrix"],
    "09_how_sure": ["on 147 degrees of freedom"],
    "10_yes_or_no": ["log-odds(y = virginica) = -21.1256 + 1.29475*mm", "separable by 'width'"],
    "11_choosing_a_model": [
        "volume = -57.9877 + 4.70816*diameter + 0.339251*height",
        "log(volume) = -6.63162 + 1.98265*log(diameter) + 1.11712*log(height)",
    ],
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(lesson, *arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", [lesson, *arguments])
        runpy.run_path(str(ROOT / f"examples/{lesson}.py"), run_name="__main__")
        return capsys.readouterr().out

    return run


def numbers(pattern, text):
    return [float(found) for found in re.findall(pattern, text, re.MULTILINE)]


@pytest.mark.parametrize("lesson", KEY_NUMBERS)
def test_a_lesson_tells_its_numbers_and_writes_nothing_unasked(run, lesson, tmp_path):
    story = run(lesson)
    assert [fact for fact in KEY_NUMBERS[lesson] if fact not in story] == []
    *_, to_try, to_read = story.splitlines()
    assert to_try.startswith("Try: ") and to_read.startswith("Read next: ")
    assert all((ROOT / name).exists() for name in re.findall(r"tinyreg/\S+\.py", to_read))
    assert story.isascii() and not any(tmp_path.iterdir())


def test_the_whole_idea_finds_its_line_both_ways(run):
    assert run("00_the_whole_idea").count("y = 1.0000 + 2.0000 x") == 2


def test_the_order_of_the_species_matters_to_a_line_and_softmax_needs_none(run):
    natural, shuffled, *softmax = numbers(r"(\d+)%", run("05_classes"))
    assert shuffled < 50 < 90 < min(natural, *softmax)


def test_every_way_out_of_the_trap_predicts_the_means_of_the_species(run):
    assert run("06_dummy_trap").count("predicts 1.464, 4.260, 5.552") == 3


def test_exact_sums_keep_the_digits_that_floats_lose(run):
    story = run("07_where_digits_go")
    assert numbers(r"normal_equation: +(\d+) digits", story) == [16] * 4
    assert numbers(r"floats: (\d+) digits", story)[0] < 10


def test_the_high_degree_overfits_and_a_ridge_mends_it(run):
    story = run("09_how_sure")
    line, cubic, high, ridged = numbers(r"^ +\d+ +[\d.]+ +[\d.]+ +([\d.]+)$", story)
    assert max(cubic, ridged) < line < high
    assert numbers(r"but ([\d.]+) for the noise", story)[0] > 0.05


def test_the_readme_shows_the_plot_that_the_first_lesson_makes(run, tmp_path):
    run("01_y_equals_2x", "plots")
    made, shown = (folder / "descent.svg" for folder in (tmp_path / "plots", ROOT / "docs"))
    assert ElementTree.canonicalize(from_file=made) == ElementTree.canonicalize(from_file=shown)


@pytest.mark.parametrize("lesson", sorted(path.name for path in ROOT.glob("examples/[01]*.py")))
def test_a_lesson_runs_as_a_script_from_any_folder_with_nothing_installed(lesson, tmp_path):
    command = [sys.executable, "-E", "-S", ROOT / "examples" / lesson, "10"]
    assert subprocess.check_output(command, cwd=tmp_path).strip()


@pytest.mark.parametrize("unit", [1, 0.1])
def test_the_whole_idea_refuses_the_matrix_of_one_to_nine(unit):
    with pytest.raises(ValueError, match="singular"):
        whole_idea.inverse([[unit * (3 * i + j) for j in (1, 2, 3)] for i in range(3)])


def test_newtons_method_by_hand_ends_where_the_library_does(run):
    *_, last = re.findall(r"theta = (\S+), (\S+)", run("10_yes_or_no"))
    assert [f"{float(value):.6g}" for value in last] == ["-21.1256", "1.29475"]


def test_the_longest_formula_fits_best_but_the_cone_predicts_twice_as_well(run):
    rows = re.findall(r"^ +(0\.\d+) +([\d.]+) ", run("11_choosing_a_model"), re.MULTILINE)
    r2, errors = ([float(value) for value in column] for column in zip(*rows))
    assert r2[2] == max(r2) and errors[2] / 2 > errors[3] == min(errors)
