"""Every level can be won, and none is won already."""

import json

import pytest

from examples.exercises.bugs import LEVELS
from examples.exercises.plant import ROOT

EXERCISES = ROOT / "examples" / "exercises"


@pytest.mark.parametrize("level", LEVELS)
def test_the_solution_catches_every_bug(grader, level):
    status, out, err = grader(EXERCISES / "solutions" / f"{level}.py", "--json")
    assert status == 0 and "Warning" not in err, err
    fates = json.loads(out)
    assert list(fates) == [bug.name for bug in LEVELS[level]]
    assert set(fates.values()) <= {"caught", "crashed"}, fates


@pytest.mark.parametrize("level", LEVELS)
def test_the_starter_holds_and_leaves_most_bugs_alive(grader, level):
    status, out, err = grader(level, "--json")
    assert status == 0 and "Warning" not in err, err
    fates = list(json.loads(out).values())
    assert len(fates) / 2 < fates.count("survived") < len(fates)


def test_the_readme_shows_the_real_scoreboard(grader):
    readme = (EXERCISES / "README.md").read_text(encoding="utf-8")
    shown = readme.split("```text\n")[1].split("```")[0]
    assert grader("warmup")[1].startswith(shown)
