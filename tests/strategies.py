"""Harder inputs than those of tinyreg.testing: floats that round, weights and options."""

from itertools import product
from random import Random

from hypothesis import strategies as st

from tests.tables import noise
from tinyreg.testing import Sample, independent_rows, small_fractions, vectors

any_float = st.floats(allow_nan=False, allow_infinity=False)
any_number = st.one_of(any_float, st.integers(), small_fractions())


@st.composite
def float_rows(draw):
    """X and y in floats, where each column has its own unit and its own distance from 0."""
    p = draw(st.integers(1, 5))
    X, y = noise(p + draw(st.integers(2, 6)), p, seed=draw(st.integers(0, 10**6)))
    units = draw(vectors(p + 1, st.sampled_from([1, 0.1, 1e3, 1e-12, 1e15])))
    offsets = draw(vectors(p + 1, st.sampled_from([0, 5, -1e3, 1e6])))
    rows = [
        [unit * (value + offset) for value, unit, offset in zip([*row, target], units, offsets)]
        for row, target in zip(X, y)
    ]
    return Sample([row[:-1] for row in rows], [row[-1] for row in rows])


@st.composite
def fits(draw, samples=None, ridges=(0, 0.5, 12)):
    """X, y and the options that both methods take."""
    X, y = draw(independent_rows() if samples is None else samples)
    options = {
        "intercept": draw(st.booleans()),
        "weights": draw(st.none() | vectors(len(y), st.sampled_from([1, 2, 0.3, 7.5]))),
        "ridge": draw(st.sampled_from(ridges)),
    }
    return X, y, options


penalties = st.lists(st.sampled_from([0, 0.5, 3]), min_size=3, max_size=3)


@st.composite
def frames(draw):
    """Named columns for formulas: positive floats a, b and y, and crossed categories g and h."""
    random = Random(draw(st.integers(0, 10**6)))
    cells = list(product("uvw", "pq")) * draw(st.integers(3, 5))
    random.shuffle(cells)
    numbers = {name: [random.uniform(1, 5) for _ in cells] for name in "aby"}
    return {**numbers, "g": [g for g, _ in cells], "h": [h for _, h in cells]}
