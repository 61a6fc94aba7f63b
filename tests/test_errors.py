"""Every error can be caught as a ValueError, and can come back from another process."""

import pickle

import pytest

import tinyreg
from tinyreg import ConvergenceError, DivergenceError, TinyregError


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
