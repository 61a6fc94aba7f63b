"""Checking a learner's textbook without Hypothesis: by the examples in our own docstrings.

Only the numbers must agree, so a tuple may stand for a list:

>>> SameNumbers().check_output("[1.0, -0.5]", "(1, -0.5)", 0)
True
"""

from __future__ import annotations

import ast
import doctest
import math
import re
import sys

from .channel import Channel
from .results import THE_FILE
from .runner import Job
from .source import find_function
from .stages import STAGES, TEXTBOOK, Stage

NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]?\d+)?")
HELPERS = ("step_downhill", "cross_entropy_gradient")  # these share a stage with a public function


class SameNumbers(doctest.OutputChecker):
    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        wanted, found = (list(map(float, NUMBER.findall(text))) for text in (want, got))
        close = [math.isclose(a, b, abs_tol=1e-12) for a, b in zip(wanted, found)]
        return len(wanted) == len(found) and all(close)


def examples_of(stage: Stage) -> doctest.DocTest:
    """The examples in a stage's docstrings, ready to run among the learner's names."""
    tree = ast.parse((TEXTBOOK / stage.file).read_bytes())
    functions = [find_function(tree, name) for name in stage.functions if name not in HELPERS]
    text = "\n\n".join(ast.get_docstring(function) or "" for function in functions)
    package = sys.modules["tinyreg.textbook"]
    module = sys.modules.get(f"{package.__name__}.{stage.file[:-3]}", package)
    names = {**vars(package), **vars(module)}
    return doctest.DocTestParser().get_doctest(text, names, stage.name, None, None)


def run(job: Job, channel: Channel) -> None:
    channel.send(THE_FILE, "passed")
    for stage in STAGES:
        if stage.name not in (job.only or ()):
            continue
        channel.begin(stage.name)
        try:
            doctest.DebugRunner(SameNumbers(), verbose=False).run(examples_of(stage))
        except doctest.UnexpectedException as raised:
            return channel.fail(stage.name, raised.exc_info[1])
        except doctest.DocTestFailure as failure:
            example = failure.example
            sides = [f"expected:  {example.want}", f"got:       {failure.got or None}"]
            return channel.send(stage.name, "caught", [f">>> {example.source}", *sides])
        channel.send(stage.name, "passed")
