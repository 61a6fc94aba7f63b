"""Judging a learner's textbook, stage by stage, within a trial: by the laws, or by examples.

Our code stands in for every stage but the one that is judged, and the earlier ones that passed.
So a stage that is wrong or blank holds up no other.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from importlib import import_module
from typing import Any

from .calls import Call, alike, shown, spy, value_of
from .channel import Channel
from .jobs import Job
from .results import EXCUSE, THE_FILE, Result
from .source import unreadable
from .stages import NAMED, STAGES, TEXTBOOK, Stage
from .textbooks import Textbook, adopt, is_blank

BY_CHANCE = ("stochastic-descent", "bootstrap")  # here right code need not draw what ours draws
GIVEN = ("subtract", "scale", "Matrix.times")  # no stage asks for these, but they may be changed


class BlankReached(BaseException):
    """Ends a law at once. Hypothesis would spend time on shrinking an ordinary Exception."""


class Judge:
    """Holds a learner's textbook, a copy of ours to compare with, and one to lend it functions."""

    def __init__(self, job: Job, channel: Channel, theirs: Textbook) -> None:
        self.job, self.channel, self.theirs = job, channel, theirs
        self.model, lender = Textbook("model", TEXTBOOK), Textbook("lender", TEXTBOOK)
        self.ours = {name: lender.get(s, name) for s in STAGES for name in s.functions}
        for module in lender.everywhere:  # what is lent must take and give their kind of Matrix
            vars(module)["Matrix"] = theirs.package.Matrix
        self.own = {name: theirs.get(s, name) for s in STAGES for name in s.functions}
        self.blanks = [name for name, function in self.own.items() if is_blank(function)]
        self.written = {**self.own, **{name: self.ours[name] for name in self.blanks}}
        self.calls: list[Call] = []  # the learner's, on the latest input
        self.excused: set[str] = set()

    def use(self, functions: dict[str, Any], stage: Stage) -> None:
        """From now on, the learner's textbook has these functions for this stage."""
        for name in stage.functions:
            self.theirs.put(stage, name, functions[name])

    def judge(self, stage: Stage) -> Result:
        """Report on a stage. Helpers are excused if the stage that they serve is right."""
        if fault := self.theirs.faults.get(stage.file):
            result = self.channel.failure(stage.name, fault)
            if reason := unreadable(self.theirs.folder / stage.file):
                result = result._replace(details=[reason], places=())
            return self.channel.report(result._replace(status="unusable", law=THE_FILE))
        self.use(self.own, stage)
        result = self.channel.report(self.try_out(stage, stage.name))
        if result.status != "passed" and stage.serves and self.excuses(NAMED[stage.serves]):
            self.use(self.ours, stage)  # later laws need the usual helpers
            self.excused.add(stage.serves)
            self.channel.report(Result(stage.serves, "passed", law=EXCUSE))
            return self.channel.report(Result(stage.name, "passed", law=EXCUSE))
        self.use(self.written if result.status == "passed" else self.ours, stage)
        return result

    def excuses(self, served: Stage) -> bool:
        """True if this stage is right when it runs on the learner's own helpers."""
        self.use(self.own, served)
        result = self.try_out(served, EXCUSE)
        self.use(self.ours, served)
        return result.status == "passed"

    def try_out(self, stage: Stage, name: str) -> Result:
        """The stage's first failure, or else its first blank, as a result with this name."""
        blanks = [function for function in stage.functions if function in self.blanks]
        unwritten = Result(name, "not written", function=(*blanks, "")[0])
        if len(blanks) == len(stage.functions):
            return unwritten
        result = Result(name, "passed")
        with self.tests(stage, name) as tests:
            for test in tests:
                try:
                    test()
                except (BlankReached, NotImplementedError):
                    result = unwritten
                except BaseException as error:  # pytest's failures are not Exceptions
                    return self.explained(stage, self.channel.failure(name, error))
        return result

    @contextmanager
    def tests(self, stage: Stage, name: str) -> Iterator[list[Callable[[], None]]]:
        """A stage's laws or its examples, ready to run."""
        texts = stage.examples() if self.job.task == "examples" else list(stage.laws())
        if stage.optional and (stage.optional in self.blanks or name == EXCUSE):
            texts = [text for text in texts if stage.optional not in text]
        if self.job.task == "examples":
            yield [partial(self.run_example, stage, name, code) for code in texts]
            return
        with self.spies(stage, stage.functions):
            laws = import_module(f"tests.textbook.{stage.law_file.stem}")
            del sys.modules[laws.__name__]  # it has imported the spies
            yield [partial(self.run_law, name, getattr(laws, law)) for law in texts]

    @contextmanager
    def spies(self, stage: Stage, names: Iterable[str]) -> Iterator[None]:
        """Within this block, each call of these functions, or of given code, joins self.calls."""
        self.calls.clear()
        functions = {name: self.theirs.get(stage, name) for name in (*names, *GIVEN)}
        functions = {name: each for name, each in functions.items() if not is_blank(each)}
        for name, function in functions.items():
            self.theirs.put(stage, name, spy(name, function, self.calls))
        try:
            yield
        finally:
            for name, function in functions.items():
                self.theirs.put(stage, name, function)

    def run_example(self, stage: Stage, name: str, code: str) -> None:
        function = stage.function_in(code)
        self.channel.begin(name, function=function, call=code)
        with self.spies(stage, set(stage.functions) - {function}):
            got = value_of(code, self.theirs.names(stage))
        self.calls.append(Call(function, code, shown(got)))
        if not alike(shown(got), self.expected(stage, self.calls[-1])):
            raise got if isinstance(got, BaseException) else AssertionError

    def run_law(self, name: str, law: Any) -> None:
        """Hypothesis ends with the simplest input that fails, so its calls are the ones left."""
        body = law.hypothesis.inner_test

        @wraps(body)
        def afresh(*args: object, **drawn: object) -> None:
            self.calls.clear()
            try:
                body(*args, **drawn)
            except NotImplementedError:
                raise BlankReached from None

        law.hypothesis.inner_test = afresh
        self.calls.clear()
        self.channel.begin(name, law.__name__)
        law()

    def expected(self, stage: Stage, call: Call) -> str:
        """What the real textbook makes of a call."""
        names = {**self.model.names(stage), "fit": call.fit}
        calls: list[Call] = []
        if call.spied and call.function in names:  # a spy also sees what becomes of the arguments
            names[call.function] = spy(call.function, names[call.function], calls)
        value = value_of(call.code, names)
        return calls[-1].outcome if calls else shown(value)

    def explained(self, stage: Stage, failure: Result) -> Result:
        """A failure, with the first call that the real textbook answers otherwise, or the last."""
        of_the_stage = [call for call in self.calls if call.function not in GIVEN]
        if not of_the_stage:
            return failure
        call, expected = of_the_stage[-1], ""
        if self.job.task == "examples" or stage.name not in BY_CHANCE:
            call = next((each for each in self.calls if self.is_wrong(stage, each)), call)
            expected = self.expected(stage, call)
        if not failure.places and not failure.details[0].startswith(call.outcome):
            failure = failure._replace(details=())  # it is the law that raised, at a wrong result
        expected = "" if expected == call.outcome else expected
        return failure._replace(
            function=call.function, call=call.code, got=call.outcome, expected=expected
        )

    def is_wrong(self, stage: Stage, call: Call) -> bool:
        """If the real textbook cannot answer a call either, it is the caller that is wrong."""
        expected = self.expected(stage, call)
        return not expected.endswith("Error") and not alike(call.outcome, expected)


def run(job: Job, channel: Channel, theirs: Textbook) -> None:
    if job.task == "laws":
        adopt(theirs)
    judge = Judge(job, channel, theirs)
    channel.send(THE_FILE, "passed")
    for name in job.only:
        channel.send(name, "waiting")
    for stage in STAGES:
        judge.use(judge.ours, stage)
    for stage in STAGES:
        if stage.name not in job.only:  # an earlier trial has judged it
            judge.use(judge.ours if stage.name in job.standing_in else judge.written, stage)
        elif stage.name not in judge.excused:
            status = judge.judge(stage).status
            if job.stop_early and status not in ("passed", "not written"):
                return
