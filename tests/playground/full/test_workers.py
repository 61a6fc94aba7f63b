"""Nothing that a learner's code does to its process holds up the next request."""

import json
from contextlib import closing

import pytest

from examples.playground.pool import Pool

from ..asking import request
from ..learners import rewrite


@pytest.mark.parametrize("endless", ["while True: pass", "sum(iter(int, 1))"])
def test_an_endless_loop_is_stopped_and_found(mine, endless):
    line = rewrite(mine, "least_squares.py", "normal_equation", endless)
    with closing(Pool(mine, seconds=1)) as pool:
        problem = json.loads(pool.answer(request("fit")))["problem"]
        assert "endless loop" in problem["text"] and problem["file"] == "least_squares.py"
        assert problem["line"] == line and problem["crash"]
        assert "frames" in json.loads(pool.answer(request("invert")))


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("print('{'); import os; os.write(1, b'x\\n')", '"theta"'),
        ("input()", "raised EOFError"),
        ("import os; os._exit(0)", "Python ended"),
    ],
)
def test_a_learner_cannot_tangle_the_workers_pipes(mine, statement, words):
    rewrite(mine, "least_squares.py", "normal_equation", statement)
    with closing(Pool(mine)) as pool:
        assert words in pool.answer(request("fit")).decode()
        assert "frames" in json.loads(pool.answer(request("invert")))
