"""A sound request for each view, and the real command to send them to."""

import re
import subprocess
import sys
from contextlib import contextmanager

from examples.playground.answers import answer
from examples.playground.data import ROOT
from examples.playground.textbooks import OURS

SETUP = answer({"ask": "setup"})
PRESETS = {preset["name"]: preset for preset in SETUP["points"]["presets"]}
POINTS = [[1, 1], [2, 3], [3, 2]]  # the best line is y = 1 + x/2, and its loss is 1/2
REQUESTS = {
    "fit": {"points": POINTS, "degree": 1, "span": [0, 4]},
    "descend": {"points": POINTS, "rate": 0.1, "start": [0, 0], "standardised": False},
    "overfit": {"points": POINTS, "degree": 1, "ridge": 0, "span": [0, 4]},
    "invert": {"matrix": "1 2; 3 4"},
    "classify": {"across": "petal_length", "up": "petal_width", "steps": 3},
}


def request(view, **changes):
    return {"ask": view, **REQUESTS[view], **changes}


def ask(view, folder=OURS, **changes):
    return answer(request(view, **changes), folder)


@contextmanager
def playground(*options):
    """The command's process, and the address that it prints."""
    command = [sys.executable, "-m", "examples.playground", "--no-browser", "--port", "0", *options]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            process.terminate()
