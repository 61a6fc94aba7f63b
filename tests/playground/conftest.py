import pytest

from .learners import copy_of_ours


@pytest.fixture
def mine(tmp_path):
    """A learner's folder, correct so far, under a name that no import statement could spell."""
    return copy_of_ours(tmp_path / "my böok.v2")
