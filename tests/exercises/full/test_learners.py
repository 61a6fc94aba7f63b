"""The grader copes with what learners really write, and with where they run it."""

import json
import os
import signal
import subprocess
import sys

import pytest

from examples.exercises import runner
from examples.exercises.bugs import BUGS
from examples.exercises.jobs import Job
from examples.exercises.results import THE_FILE
from examples.exercises.source import ROOT

COMMAND = [sys.executable, "-m", "examples.exercises.grade"]
STYLES = {
    "approx": "@given(st.integers(-9, 9))\ndef test_it(x): assert double(x) == pytest.approx(2*x)",
    "raises": """
        import math
        @given(st.integers(-9, -1))
        def test_it(x):
            with pytest.raises(ValueError): math.sqrt(double(x))
    """,
    "class": """
        class TestLine:
            @pytest.mark.parametrize("sign", [1, -1])
            @given(x=st.integers(0, 9))
            def test_it(self, sign, x): assert double(sign * x) == 2 * sign * x
    """,
    "unittest": """
        import unittest
        class Line(unittest.TestCase):
            @given(st.integers(-9, 9))
            def test_it(self, x): self.assertEqual(double(x), 2 * x)
    """,
    "fixture": """
        @pytest.fixture
        def factor(): return 2
        @given(st.data())
        def test_it(factor, data):
            x = data.draw(st.integers(-9, 9))
            assert double(x) == factor * x
    """,
    "within a test": """
        def test_it():
            @given(st.integers(-9, 9))
            def law(x):
                assert double(x) == 2 * x
            law()
    """,
    "state machine": """
        from hypothesis import stateful
        class Machine(stateful.RuleBasedStateMachine):
            total = doubled = 0
            @stateful.rule(x=st.integers(-9, 9))
            def add(self, x):
                self.total, self.doubled = self.total + x, self.doubled + double(x)
            @stateful.invariant()
            def agrees(self):
                assert self.doubled == 2 * self.total
        TestIt = Machine.TestCase
        TestIt.settings = settings(max_examples=10, stateful_step_count=5)
    """,
}


def run(file, seconds, bug=None):
    job = Job(str(file), seconds)
    return runner.run(job._replace(edits=BUGS[bug].edits, hunting=True) if bug else job)


def statuses(results):
    return {result.name: result.status for result in results}


@pytest.mark.parametrize("style", STYLES)
def test_every_style_of_property_can_catch_a_bug(learner_file, style):
    file = learner_file(STYLES[style], name="my warmup.v2.py")
    assert set(statuses(run(file, 30)).values()) == {"passed"}
    assert "caught" in statuses(run(file, 30, "never-negative")).values()


def test_a_false_property_earns_nothing_and_the_others_still_count(grader, learner_file):
    file = learner_file("""
        import os
        print("noise")
        def test_false(): assert double(1) == 3
        @given(st.integers(-9, 9))
        def test_true(x):
            os.write(1, b"noise")
            assert double(x) == 2 * x
    """)
    status, out, _ = grader(file, "--json")
    credited = [name for name, fate in json.loads(out).items() if fate != "survived"]
    assert (status, credited) == (1, ["never-negative"])


def test_the_properties_after_an_endless_loop_still_run(learner_file):
    file = learner_file("""
        def test_loop():
            while True: print("noise")
        def test_true(): assert double(1) == 2
    """)
    assert statuses(run(file, 3)) == {"test_loop": "timed out", "test_true": "passed"}


def test_a_loop_that_only_the_bug_makes_endless_times_out(learner_file):
    file = learner_file("def test_it():\n    while double(-1) > 0: pass")
    assert statuses(run(file, 3, "never-negative")) == {"test_it": "timed out"}


def test_waiting_does_not_use_up_the_time_limit(learner_file):
    file = learner_file("import time\ndef test_it(): time.sleep(3)", preamble="")
    assert statuses(run(file, 2)) == {"test_it": "passed"}


def test_a_catch_counts_even_if_shrinking_never_ends(learner_file):
    file = learner_file("""
        failures = []
        @given(st.integers(-9, 9))
        def test_it(x):
            while failures: pass
            if double(x) != 2 * x: failures.append(x)
            assert x not in failures
    """)
    (result,) = run(file, 5, "never-negative")
    assert (result.status, result.details[-1]) == ("caught", "(not fully shrunk)")


def test_a_failed_health_check_is_not_a_catch(learner_file):
    file = learner_file("""
        @given(st.integers())
        def test_it(x): assume(double(-1) < 0)
    """)
    assert statuses(run(file, 30, "never-negative")) == {"test_it": "unusable"}


@pytest.mark.parametrize(
    ("text", "status", "detail"),
    [
        ("from tinyreg import Matrx", "crashed", "line 5: from tinyreg import Matrx"),
        ("input()", "crashed", "EOFError"),
        ("raise SystemExit", "timed out", ""),
        ("while True: pass", "timed out", ""),
    ],
)
def test_a_file_that_cannot_be_imported_is_reported(learner_file, text, status, detail):
    (result,) = run(learner_file(text + "\ndef test_it(): assert double(1) == 2"), 3)
    assert (result.name, result.status) == (THE_FILE, status)
    assert detail in "\n".join(result.details)


def test_runs_repeat(learner_file):
    file = learner_file("""
        import random
        seen = []
        @given(st.integers())
        def test_draw(x): seen.append(x)
        def test_tell(): pytest.fail(str(hash((*seen, random.random(), "text"))))
    """)
    assert run(file, 30) == run(file, 30)


def test_an_ascii_terminal_shows_any_counterexample(learner_file):
    file = learner_file("def test_θ():\n    print('θ')\n    assert double(-1) == pytest.approx(-2)")
    environment = {**os.environ, "PYTHONIOENCODING": "ascii", "LC_ALL": "C", "PYTHONUTF8": "0"}
    done = subprocess.run([*COMMAND, file], cwd=ROOT, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert "in test_\\u03b8" in done.stdout.decode("ascii")


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C as a POSIX terminal does")
def test_ctrl_c_stops_the_grader_without_a_traceback(learner_file):
    file = learner_file("def test_it():\n    while double(-1) > 0: pass")
    with subprocess.Popen(
        [*COMMAND, file, "--json"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A job in the background inherits a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stderr.readline()
        process.stderr.read(len("Tests that hold"))
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, out) == (130, b"")
    assert b"Stopped" in err and b"Traceback" not in err
