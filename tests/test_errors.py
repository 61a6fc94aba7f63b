"""Every error can be caught as a ValueError, and can come back from another process."""

import pickle

import pytest

import tinyreg
from tinyreg import ConvergenceError, DivergenceError, TinyregError
from tinyreg.errors import PASS_RIDGE, Wording


@pytest.mark.parametrize("name", [name for name in tinyreg.__all__ if name.endswith("Error")])
def test_an_error_is_a_value_error_that_survives_pickling(name):
    kind = getattr(tinyreg, name)
    copy = pickle.loads(pickle.dumps(kind("what went wrong")))
    assert (type(copy), str(copy)) == (kind, "what went wrong")
    assert isinstance(copy, TinyregError) and isinstance(copy, ValueError)


def test_divergence_is_a_failure_to_converge_and_keeps_its_losses_when_pickled():
    copy = pickle.loads(pickle.dumps(DivergenceError("the loss rose", [1.0, 4.0])))
    assert isinstance(copy, ConvergenceError)
    assert copy.losses == (1.0, 4.0)


def test_remedies_are_worded_for_python_or_for_flags_and_the_problem_is_left_alone():
    remedies = ["drop it", PASS_RIDGE, Wording("call f()", "")]
    error = pickle.loads(pickle.dumps(TinyregError("column 'ridge=...' is odd.", remedies)))
    assert str(error) == "column 'ridge=...' is odd. Drop it, pass ridge=..., or call f()."
    assert error.in_flags() == "column 'ridge=...' is odd. Drop it, or pass --ridge."
