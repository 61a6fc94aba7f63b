"""Every lesson runs, and tells its story with the right numbers."""

import re
import runpy
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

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
        "rank is 1, its determinant is 0",
    ],
    "03_several_features": [
        "normal_equation:  1.845061, 0.654864, 0.711063, -0.562568",
        "gradient_descent: 1.845061, 0.654864, 0.711063, -0.562568",
        "least loss is 0.095891",
    ],
    "04_learning_rate": [
        "rate 0.035: loss 0.095891 after 10,000 steps, off by 7.7e-04",
        "largest stable rate is 0.0358045",
        "overflows after 11",
        "should diverge, the loss is 0.0959",
        ", loss 0.09",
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
    "08_many_features": ["largest difference"],
    "09_how_sure": ["on 147 degrees of freedom"],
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


@pytest.mark.parametrize("lesson", sorted(p.stem for p in ROOT.glob("examples/0[1-9]_*.py")))
def test_a_lesson_tells_its_numbers_and_writes_nothing_unasked(run, lesson, tmp_path):
    story = run(lesson, *["10"] * lesson.startswith("08"))
    assert [fact for fact in KEY_NUMBERS[lesson] if fact not in story] == []
    *_, to_try, to_read = story.splitlines()
    assert to_try.startswith("Try: ") and to_read.startswith("Read next: ")
    assert all((ROOT / name).exists() for name in re.findall(r"tinyreg/\S+\.py", to_read))
    assert story.isascii() and not any(tmp_path.iterdir())


def test_the_whole_idea_finds_its_line_both_ways(run):
    assert run("00_the_whole_idea").count("y = 1.0000 + 2.0000 x") == 2


def test_the_order_of_the_species_matters_to_a_line_and_softmax_needs_none(run):
    natural, shuffled, softmax = numbers(r"(\d+)%", run("05_classes"))
    assert shuffled < 50 < 90 < min(natural, softmax)


def test_every_way_out_of_the_trap_predicts_the_means_of_the_species(run):
    assert run("06_dummy_trap").count("predicts 1.464, 4.260, 5.552") == 3


def test_exact_sums_keep_the_digits_that_floats_lose(run):
    story = run("07_where_digits_go")
    assert numbers(r"normal_equation: +(\d+) digits", story) == [16] * 4
    assert numbers(r"floats: (\d+) digits", story)[0] < 10


def test_both_methods_agree_on_many_features(run):
    differences = numbers(r" (\de-\d+)$", run("08_many_features", "20", "40"))
    assert len(differences) == 2 and max(differences) < 1e-6


def test_the_high_degree_overfits_and_a_ridge_mends_it(run):
    story = run("09_how_sure")
    line, cubic, high, ridged = numbers(r"^ +\d+ +[\d.]+ +[\d.]+ +([\d.]+)$", story)
    assert max(cubic, ridged) < line < high
    assert numbers(r"but ([\d.]+) for the noise", story)[0] > 0.05


def test_the_readme_shows_the_plot_that_the_first_lesson_makes(run, tmp_path):
    run("01_y_equals_2x", "plots")
    made, shown = (folder / "descent.svg" for folder in (tmp_path / "plots", ROOT / "docs"))
    assert ElementTree.canonicalize(from_file=made) == ElementTree.canonicalize(from_file=shown)
