"""The program that each subprocess runs. Its job arrives as JSON on standard input.

It plants a bug, or puts a learner's textbook in the place of ours, and then runs the tests.
"""

from __future__ import annotations

import json
import os
import sys
from importlib import import_module
from pathlib import Path

from .channel import Channel
from .plant import Edit, plant
from .results import THE_FILE
from .runner import Job
from .textbooks import adopt

# What runs each task, where that has another name. It is imported on demand: tinyreg must wait for
# the bug, and only the first two tasks need pytest.
MODULES = {"properties": "plugin", "laws": "checks", "examples": "checks"}


def main() -> None:
    job = Job(*json.load(sys.stdin))
    plant([Edit(*edit) for edit in job.edits])
    task = import_module(f"{__package__}.{MODULES.get(job.task, job.task)}")
    if job.task in ("properties", "laws"):
        import_module(f"{__package__}.plugin").configure(job)
    import_module("tinyreg.testing" if job.task == "laws" else "tinyreg")
    channel = Channel(job)
    channel.silence_the_rest()
    channel.begin(THE_FILE)
    try:
        textbook = [] if job.task == "properties" else [adopt(Path(job.learners))]
    except (Exception, SystemExit) as error:
        channel.fail(THE_FILE, error)
    else:
        task.run(job, channel, *textbook)
    os._exit(0)  # without waiting for any thread that a test left running


if __name__ == "__main__":
    main()
