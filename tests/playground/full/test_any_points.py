"""No set of points makes a right textbook look wrong."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ..asking import ask

tenths = st.integers(0, 100).map(lambda n: n / 10)


@pytest.mark.parametrize("view", ["fit", "descend", "overfit"])
@given(
    points=st.lists(st.tuples(tenths, tenths), max_size=12),
    degree=st.integers(0, 8),
    ridge=st.sampled_from([0, 0.0001, 100]),
    rate=st.sampled_from([0.05, 0.5, 2]),
    standardised=st.booleans(),
)
def test_any_points_get_an_answer_or_an_explanation_that_blames_no_code(
    view, points, degree, ridge, rate, standardised
):
    found = ask(
        view, points=points, degree=degree, ridge=ridge, rate=rate, standardised=standardised
    )
    json.dumps(found, allow_nan=False)
    assert bool({"loss", "frames", "resampled"} & set(found)) != ("problem" in found)
    assert not re.search(r"raised|\.py", found.get("problem", {}).get("text", ""))
    assert not found.get("problem", {}).get("crash")
