"""Importing and fitting leave no trace, and take nothing from the caller's settings.

Each test starts a new Python, so that the import is watched too.
"""

import sys

import pytest

from .programs import NEWEST, OLDEST, require, run

WORK = """
from decimal import Decimal
import tinyreg, tinyreg.estimators, tinyreg.io
from tinyreg import *

x = [5 + i / 7 for i in range(30)]
y = [Decimal(f"{i**3 % 101}.25") for i in range(30)]
hard = normal_equation(polynomial_features(x, 8), y)  # too hard for floats: it takes Decimals
print(hard.theta, hard.summary(), hard.summary().p_values, hard.summary().confidence_intervals())
print(gradient_descent(x, y).theta, softmax_regression(x, "a b c".split() * 10).theta)
print(train_test_split(x, y), ascii(explain_inverse(Matrix([[0.1, 2], [3, 4]]))))
"""

AUDIT = """
import os, sys

def refuse(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT)
    acts = event.startswith(("socket.", "subprocess.", "_posixsubprocess.", "ctypes.", "os."))
    if writes or (acts and event != "os.listdir"):  # an import lists folders
        print("refused", event, flush=True)
        os._exit(0)  # an exception could be caught

sys.addaudithook(refuse)
"""

# Any arithmetic under this context raises, or keeps one digit. New contexts start from it too.
HARSH_DECIMALS = """
import decimal
for context in (decimal.getcontext(), decimal.DefaultContext):
    context.prec, context.rounding, context.Emin, context.Emax = 1, decimal.ROUND_UP, -1, 1
    context.traps = dict.fromkeys(context.traps, True)
"""


@pytest.fixture(params=[sys.executable, OLDEST, NEWEST], ids=["current", "oldest", "newest"])
def printed(request, checkout):
    """What some pieces of code print. With -B, Python does not write its own bytecode files."""
    require(request.param)
    return lambda *code: run(request.param, "-S", "-B", "-c", "\n".join(code), cwd=checkout)


def test_no_socket_is_opened_no_process_started_and_no_file_written(printed):
    assert printed(AUDIT, WORK) == printed(WORK)


@pytest.mark.parametrize(
    ("code", "event"),
    [
        ("import socket; socket.socket()", "socket.__new__"),
        ("import subprocess; subprocess.run([sys.executable, '-V'])", "subprocess.Popen"),
        ("os.system('true')", "os.system"),
        ("open('litter', 'w')", "open"),
    ],
)
def test_the_audit_would_notice(printed, code, event):
    assert printed(AUDIT, code) == f"refused {event}\n"


def test_the_decimal_context_is_neither_used_nor_changed(printed):
    state = "(id(decimal.getcontext()), repr(decimal.getcontext()), repr(decimal.DefaultContext))"
    before, after = f"before = {state}", f"assert {state} == before"
    assert printed(HARSH_DECIMALS, before, WORK, after) == printed(WORK)


def test_the_random_state_is_neither_used_nor_changed(printed):
    before, after = "before = random.getstate()", "assert random.getstate() == before"
    first, second = (
        printed(f"import random; random.seed({n})", before, WORK, after) for n in (1, 2)
    )
    assert first == second
