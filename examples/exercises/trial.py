"""The program that each subprocess runs. Its job arrives as JSON on standard input.

It plants a bug, or puts a learner's textbook in the place of ours, and then runs the tests.
"""

from __future__ import annotations

import importlib
import json
import os
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from .channel import Channel
from .plant import Edit, plant
from .results import THE_FILE
from .runner import Job

TEXTBOOK = "tinyreg.textbook"
# What runs each task. It is imported on demand: tinyreg must wait for the bug, and only the first
# two tasks need pytest.
MODULES = {
    "properties": "plugin",
    "laws": "plugin",
    "doctests": "doctests",
    "milestones": "milestones",
}


def adopt_textbook(folder: Path) -> None:
    """Make `tinyreg.textbook` the learner's. The library, already imported, keeps our own."""
    for name in [name for name in sys.modules if name.startswith(TEXTBOOK)]:
        del sys.modules[name]
    spec = spec_from_file_location(TEXTBOOK, folder / "__init__.py")
    assert spec and spec.loader
    package = sys.modules[TEXTBOOK] = module_from_spec(spec)
    vars(sys.modules["tinyreg"])["textbook"] = package
    # Cached bytecode would hide an edit of the same length, if it was saved in the same second.
    usual = sys.pycache_prefix, sys.dont_write_bytecode
    sys.pycache_prefix, sys.dont_write_bytecode = os.devnull, True
    spec.loader.exec_module(package)
    sys.pycache_prefix, sys.dont_write_bytecode = usual


def main() -> None:
    job = Job(*json.load(sys.stdin))
    plant([Edit(*edit) for edit in job.edits])
    task = importlib.import_module(f"{__package__}.{MODULES[job.task]}")
    importlib.import_module("tinyreg.testing" if job.task == "laws" else "tinyreg")
    channel = Channel(job)
    channel.silence_the_rest()
    channel.begin(THE_FILE)
    try:
        if job.task != "properties":
            adopt_textbook(Path(job.learners))
    except (Exception, SystemExit) as error:
        channel.fail(THE_FILE, error)
    else:
        task.run(job, channel)
    os._exit(0)  # without waiting for any thread that a test left running


if __name__ == "__main__":
    main()
