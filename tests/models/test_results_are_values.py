"""Whatever a fit returns cannot be changed, and equal fits give equal results."""

from dataclasses import fields, is_dataclass

import pytest

from tinyreg import Moments, fit

DATA = {"x": [0, 0, 0, 1, 1, 1], "y": [1, 2, 4, 2, 5, 5], "k": [*"nnynyy"]}
RESULTS = {
    "a line": lambda: fit("y ~ x", DATA),
    "a line's summary": lambda: fit("y ~ x", DATA).summary(),
    "a table of estimates": lambda: fit("y ~ x", DATA).table(),
    "a logistic model": lambda: fit("k ~ x", DATA),
    "a logistic summary": lambda: fit("k ~ x", DATA).summary(),
    "a classifier": lambda: fit("k ~ x", DATA, steps=1),
    "moments": lambda: Moments.of(DATA["x"], DATA["y"]),
}


def require_frozen(result):
    """Neither the result nor any dataclass inside it takes a new value."""
    for field in fields(result):
        with pytest.raises(AttributeError):
            setattr(result, field.name, None)
        if is_dataclass(part := getattr(result, field.name)):
            require_frozen(part)


@pytest.mark.parametrize("what", RESULTS)
def test_a_result_cannot_be_changed(what):
    require_frozen(RESULTS[what]())


@pytest.mark.parametrize("what", RESULTS)
def test_the_same_fit_gives_an_equal_result_with_a_short_repr(what):
    result = RESULTS[what]()
    assert result == RESULTS[what]()
    assert not repr(result).startswith(f"{type(result).__name__}(")


@pytest.mark.parametrize("formula", ["y ~ x", "k ~ x"])
def test_notes_do_not_count_in_equality(formula):
    with_a_gap = {name: [*column, None] for name, column in DATA.items()}
    model, noted = fit(formula, DATA), fit(formula, with_a_gap, drop_missing=True)
    assert model.notes != noted.notes
    assert (model, model.summary()) == (noted, noted.summary())
