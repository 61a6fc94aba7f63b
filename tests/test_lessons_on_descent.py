"""The lessons on descent run as scripts, and their numbers bear out what they say."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.tables import ROOT


def run(folder, lesson, *arguments):
    """What a lesson prints, in a Python that has nothing installed."""
    command = [sys.executable, "-E", "-S", ROOT / "examples" / f"{lesson}.py", *arguments]
    story = subprocess.check_output(command, cwd=folder, text=True)
    *_, to_try, to_read = story.splitlines()
    assert story.isascii() and to_try.startswith("Try: ") and to_read.startswith("Read next: ")
    assert all((ROOT / name).exists() for name in re.findall(r"tinyreg/\S+\.py", to_read))
    return story


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lesson")


@pytest.fixture(scope="module")
def story(folder):
    return run(folder, "04_learning_rate", "plots")


def off_by(words, story):
    return float(re.search(f"{words}.* off by (.+)", story)[1])


@pytest.mark.parametrize(
    "fact",
    [
        "rate 0.035: loss 0.095891, off by 7.7e-04",
        "rate 0.05: loss nan",
        "largest stable rate is 0.0358045",
        "overflows after 11",
        "should diverge: loss 0.0959",
    ],
)
def test_the_lesson_on_rates_tells_its_numbers(story, fact):
    assert fact in story


def test_momentum_needs_a_tenth_of_the_steps_and_lbfgs_far_fewer(story):
    assert off_by("after only 1,000 steps", story) < off_by("rate 0.035:", story)
    assert int(re.search(r"no rate, after (\d+) steps", story)[1]) < 30
    assert off_by("no rate", story) < 1e-9


def test_stochastic_descent_ends_nearer_than_the_crawl(story):
    assert off_by("jitters", story) < off_by("rate 0.0005:", story)


def test_the_lesson_writes_only_the_plot_that_was_asked_for(story, folder):
    [plot] = folder.rglob("*.*")
    assert plot == folder / "plots" / "losses.svg"
    assert "no rate given" in ElementTree.parse(plot).getroot().itertext()


def test_with_more_features_the_steps_hardly_grow_and_both_methods_agree(tmp_path):
    story = run(tmp_path, "08_many_features", "40", "80")
    (few, first), (more, second) = re.findall(r" (\d+) +(\de-\d+)$", story, re.MULTILINE)
    assert int(more) < 1.5 * int(few)
    assert max(float(first), float(second)) < 1e-6
    assert not any(tmp_path.iterdir())
