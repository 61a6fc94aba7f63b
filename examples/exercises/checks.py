"""Judging a learner's textbook, stage by stage, in a subprocess: by the laws, or by examples."""

from __future__ import annotations

import sys
from functools import wraps
from importlib import import_module
from typing import Any

from .calls import Call, alike, shown, spy, value_of
from .channel import Channel, status_of
from .results import THE_FILE
from .runner import Job
from .source import unreadable
from .stages import NAMED, STAGES, TEXTBOOK, Stage
from .textbooks import Textbook

BY_CHANCE = ("stochastic-descent", "bootstrap")  # here right code need not draw what ours draws


class Judge:
    """Holds a learner's textbook, a copy of ours to compare with, and one to lend it functions."""

    def __init__(self, job: Job, channel: Channel, theirs: Textbook) -> None:
        self.job, self.channel, self.theirs = job, channel, theirs
        self.model, lender = Textbook("model", TEXTBOOK), Textbook("lender", TEXTBOOK)
        self.spares = {name: lender.get(s, name) for s in STAGES for name in s.functions}
        for module in lender.everywhere:  # what is lent must take and give their kind of Matrix
            vars(module)["Matrix"] = theirs.package.Matrix
        self.calls: list[Call] = []  # the learner's, on the latest input

    def stand_in(self, stage: Stage) -> None:
        """From now on, our code takes the place of the learner's for this stage."""
        for name in stage.functions:
            self.theirs.put(stage, name, self.spares[name])

    def passes(self, stage: Stage) -> bool:
        """Judge a stage, and report on it. Helpers are excused if what they serve is right."""
        if fault := self.theirs.faults.get(stage.file):
            reason = unreadable(self.theirs.folder / stage.file)
            self.channel.begin(stage.name, THE_FILE)
            details = [reason] if reason else self.channel.describe(fault)
            self.channel.send(stage.name, "unusable", details)
            return False
        self.try_out(stage, stage.name)
        own = self.channel.latest
        if own.status != "passed" and stage.serves and stage.serves not in self.job.standing_in:
            self.try_out(NAMED[stage.serves], stage.name)
            if self.channel.latest.status == "passed":  # later laws need the usual helpers
                self.stand_in(stage)
                self.stand_in(NAMED[stage.serves])
            elif own.status != "not written" or self.channel.latest.status == "not written":
                self.channel.begin(own.name, own.law)
                self.channel.send(own.name, own.status, own.details)
        return self.channel.latest.status == "passed"

    def try_out(self, stage: Stage, name: str) -> None:
        """Run a stage's laws or its examples, and report the first failure under this name."""
        try:
            (self.run_laws if self.job.task == "laws" else self.run_examples)(stage, name)
        except BaseException as error:  # pytest's failures are not Exceptions
            trace = self.channel.describe(error)
            if self.calls and len(trace) == 1:  # it is the law that raised, at a wrong result
                trace = []
            self.channel.send(name, status_of(error), [*self.telling_call(stage), *trace])
        else:
            self.channel.send(name, "passed")

    def run_examples(self, stage: Stage, name: str) -> None:
        for code in stage.examples():
            self.channel.begin(name)
            got = value_of(code, self.theirs.names(stage))
            self.calls[:] = [Call(code, shown(got))]
            if not alike(shown(got), self.expected(stage, self.calls[0])):
                raise got if isinstance(got, Exception) else AssertionError

    def run_laws(self, stage: Stage, name: str) -> None:
        self.channel.begin(name)
        self.calls.clear()
        own = {function: self.theirs.get(stage, function) for function in stage.functions}
        try:
            for function in own:
                self.theirs.put(stage, function, spy(function, own[function], self.calls))
            laws = import_module(f"tests.textbook.{stage.law_file.stem}")
            del sys.modules[laws.__name__]  # it has imported the spies
            for law in stage.laws():
                self.channel.begin(name, law)
                self.run_law(getattr(laws, law))
        finally:
            for function in own:
                self.theirs.put(stage, function, own[function])

    def run_law(self, law: Any) -> None:
        """Hypothesis ends with the simplest input that fails, so its calls are the ones left."""
        body = law.hypothesis.inner_test

        @wraps(body)
        def afresh(*args: object, **drawn: object) -> None:
            self.calls.clear()
            body(*args, **drawn)

        law.hypothesis.inner_test = afresh
        law()

    def expected(self, stage: Stage, call: Call) -> str:
        """What the real textbook makes of a call."""
        names = {**self.model.names(stage), "fit": call.fit}
        calls: list[Call] = []
        if self.job.task == "laws":  # a spy also sees what becomes of the arguments
            names |= {f: spy(f, names[f], calls) for f in stage.functions if f in names}
        value = value_of(call.code, names)
        return calls[-1].outcome if calls else shown(value)

    def telling_call(self, stage: Stage) -> list[str]:
        """The first call that the real textbook answers otherwise, or else the last."""
        lines = []
        for call in self.calls:
            lines = [f"your call: {call.code}", f"got:       {call.outcome}"]
            if self.job.task == "examples" or stage.name not in BY_CHANCE:
                expected = self.expected(stage, call)
                lines += [f"expected:  {expected}"] if expected != call.outcome else []
                if not alike(call.outcome, expected):
                    break
        return lines


def run(job: Job, channel: Channel, theirs: Textbook) -> None:
    judge = Judge(job, channel, theirs)
    channel.send(THE_FILE, "passed")
    for name in job.standing_in:
        judge.stand_in(NAMED[name])
    for name in job.only or ():
        channel.send(name, "waiting")
    for name in job.only or ():
        if not judge.passes(NAMED[name]):
            if job.stop_early:
                return
            judge.stand_in(NAMED[name])
