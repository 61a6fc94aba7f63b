"""Each planted bug fits the library as it stands, and changes what the library does."""

import importlib
import re
import sys
from unittest import mock

import pytest

from examples.exercises.bugs import BUGS, LEVELS
from examples.exercises.plant import ROOT, path_of, plant, source_with

each_bug = pytest.mark.parametrize("bug", BUGS.values(), ids=list(BUGS))


def outcome(expression, bug=None):
    """What a freshly imported tinyreg makes of an expression. The usual one is then put back."""
    with mock.patch.dict(sys.modules), mock.patch.object(sys, "meta_path", list(sys.meta_path)):
        for name in [name for name in sys.modules if name.split(".")[0] == "tinyreg"]:
            del sys.modules[name]
        if bug:
            plant(bug)
        library = importlib.import_module("tinyreg")
        try:
            return repr(eval(expression, dict(vars(library))))
        except (library.TinyregError, OverflowError) as error:  # others are slips in a bug's text
            return type(error).__name__


@each_bug
def test_a_bug_matches_exactly_once(bug):
    assert path_of(bug).read_text(encoding="utf-8").count(bug.old) == 1


@each_bug
def test_a_bug_shows_on_its_stored_input(bug):
    assert outcome(bug.shows_on, bug) != outcome(bug.shows_on)


def test_an_edit_that_changes_nothing_does_not_show():
    bug = BUGS["transpose-rotates"]
    assert outcome(bug.shows_on, bug._replace(new=bug.old)) == outcome(bug.shows_on)


@pytest.mark.parametrize("old", ["no such text", "return"])
def test_text_that_does_not_match_exactly_once_is_refused(old):
    with pytest.raises(LookupError, match="exactly once"):
        source_with(BUGS["capped"]._replace(old=old))


def test_a_bug_cannot_be_planted_too_late():
    importlib.import_module("tinyreg")
    with pytest.raises(RuntimeError, match="imported already"):
        plant(BUGS["capped"])


def test_the_readme_counts_the_bugs_rightly():
    readme = (ROOT / "examples/exercises/README.md").read_text(encoding="utf-8")
    counts = {level: int(n) for level, n in re.findall(r"starters/(\w+)\.py\) \| (\d+)", readme)}
    assert counts == {level: len(bugs) for level, bugs in LEVELS.items()}
    assert f"plants {len(BUGS)} bugs" in readme
    assert sum(counts.values()) == len(BUGS)  # so no two bugs share a name
