"""One run of a learner's code. As a program, it reads its job as JSON from standard input.

It plants a bug, or imports a learner's textbook, and then runs the tests.
"""

from __future__ import annotations

import json
import os
import sys
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from .channel import Channel
from .imports import PACKAGE, only_the_standard_library
from .jobs import Job
from .plant import Edit, plant
from .results import THE_FILE
from .textbooks import Textbook
from .watchdog import Watchdog

# What runs each task, where that has another name. It is imported on demand: tinyreg must wait for
# the bug, and only the first two tasks need pytest.
MODULES = {"properties": "plugin", "laws": "checks", "examples": "checks"}


def carry_out(job: Job, channel: Channel) -> None:
    plant([Edit(*edit) for edit in job.edits])
    task = import_module(f"{__package__}.{MODULES.get(job.task, job.task)}")
    with ExitStack() as changes:
        if job.task in ("properties", "laws"):
            changes.enter_context(import_module(f"{__package__}.plugin").configured(job))
            import_module("tinyreg.testing" if job.task == "laws" else "tinyreg")
        channel.begin(THE_FILE)
        if job.task == "properties":
            task.run(job, channel)
            return
        changes.enter_context(only_the_standard_library())
        try:
            theirs = Textbook(PACKAGE, Path(job.learners))
        except (Exception, SystemExit) as error:
            channel.report(channel.failure(THE_FILE, error))
        else:
            task.run(job, channel, theirs)


def main() -> None:
    job = Job(*json.load(sys.stdin))
    channel = Channel(job, os.fdopen(os.dup(1), "w"), Watchdog)
    errors, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)  # drop whatever pytest and the learner's code print
    os.dup2(nowhere, 2)
    try:
        carry_out(job, channel)
    finally:
        os.dup2(errors, 2)  # if the tests could not start, the runner shows the traceback
    os._exit(0)  # without waiting for any thread that a test left running


if __name__ == "__main__":
    main()
