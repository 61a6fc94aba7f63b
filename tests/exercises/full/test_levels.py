"""Every level can be won, whatever the seed, and none is won already."""

import json

import pytest
from hypothesis import settings

from examples.exercises.bugs import LEVELS
from examples.exercises.jobs import Job
from examples.exercises.marking import mark
from examples.exercises.results import EARNS_CREDIT, fate_of
from examples.exercises.runner import run
from examples.exercises.source import ROOT

EXERCISES = ROOT / "examples" / "exercises"


def seeds():
    """None leaves each property the seed that comes from its source, as in grading."""
    return range(20) if settings.default == settings.get_profile("long") else [None]


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", seeds())


@pytest.mark.parametrize("level", LEVELS)
def test_the_solution_catches_every_bug(level, seed, capfd):
    marks = mark(level, EXERCISES / "solutions" / f"{level}.py", seed=seed)
    assert marks.problems == [] and "Warning" not in capfd.readouterr().err
    fates = {name: fate_of(result) for name, result in marks.fates().items()}
    assert {name: fate for name, fate in fates.items() if fate not in EARNS_CREDIT} == {}


def test_the_last_prompt_of_warmup_is_true(learner_file, seed):
    assert "st.integers(2**53, 2**60)" in (EXERCISES / "starters" / "warmup.py").read_text()
    file = learner_file(
        "@given(st.integers(2**53, 2**60))\ndef test_it(x): assert double(x) == 2*x"
    )
    assert [result.status for result in run(Job(str(file), 30, seed=seed))] == ["caught"]


DRAWS = {
    "given": "@given(st.integers())\ndef test_draw(x): seen.append(x)",
    "state machine": """
from hypothesis import stateful
class Machine(stateful.RuleBasedStateMachine):
    @stateful.rule(x=st.integers())
    def draw(self, x): seen.append(x)
TestDraw = Machine.TestCase
TestDraw.settings = settings(max_examples=5)""",
}


@pytest.mark.parametrize("style", DRAWS)
def test_another_seed_draws_other_inputs(learner_file, style):
    file = learner_file(f"seen = []\n{DRAWS[style]}\ndef test_tell(): pytest.fail(str(seen))")
    assert run(Job(str(file), 30, seed=1)) != run(Job(str(file), 30, seed=2))


@pytest.mark.parametrize("level", LEVELS)
def test_the_starter_holds_and_leaves_most_bugs_alive(grader, level):
    status, out, err = grader(level, "--json")
    assert status == 0 and "Warning" not in err, err
    fates = json.loads(out)
    assert list(fates) == [bug.name for bug in LEVELS[level]]
    assert len(fates) / 2 < list(fates.values()).count("survived") < len(fates)
    assert "by example" not in fates.values()


def test_the_ready_strategies_cannot_reach_the_composite_levels_bugs():
    marks = mark("composite", EXERCISES / "solutions" / "regression.py")
    assert marks.sound and set(map(fate_of, marks.fates().values())) == {"survived"}


def test_the_readme_shows_the_real_scoreboard(grader):
    readme = (EXERCISES / "README.md").read_text(encoding="utf-8")
    shown = readme.split("The scoreboard begins:\n\n```text\n")[1].split("```")[0]
    assert grader("warmup")[1].startswith(shown)
