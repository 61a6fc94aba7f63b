"""What one run of a learner's code is to do, and the environment that it has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .plant import Edit

ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONBREAKPOINT": "0",
    "PYTHONOPTIMIZE": "",  # which would drop the laws' assertions
    "PYTHONUTF8": "1",  # so that a property can have any name
    "PYTHONIOENCODING": "utf-8",  # and can print anything
    "PYTEST_ADDOPTS": "",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
}


class Job(NamedTuple):
    """What one run is to do."""

    learners: str  # the full path of the learner's work: a file of tests, or a textbook's folder
    seconds: float  # of processor time, for each test
    task: str = "properties"  # or laws, examples or milestones
    only: Sequence[str] = ()  # the stages to run; or the tests, if not all
    edits: Sequence[Edit] = ()  # a bug, or a rewrite
    hunting: bool = False  # is a failure judged as a catch, which only a property can earn?
    stop_early: bool = False  # does the first catch, or stage that fails, end the run?
    seed: int | None = None  # by default, each property's seed comes from its source
    standing_in: Sequence[str] = ()  # the stages for which our code replaces the learner's
