"""A formula means what R's and statsmodels' users expect, and anything else is refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import DataError, TinyregError, fit
from tinyreg.inputs.formulas.parsing import parse

DATA = {
    "y": [1.5, 2, 4, 3, 9, 7],
    "a": [1, 2, 3, 5, 8, 13],
    "b": [2, 1, 0, 4, 2, 7],
    "g": [*"uvuvuv"],
}


def parsed(text, columns="yabc"):
    return parse(text, str, lambda used: [name for name in columns if name not in used])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("y~a+b", "y ~ a + b"),
        ("y ~ b + a + b", "y ~ b + a"),
        ("y ~ a*b*c", "y ~ a + b + a:b + c + a:c + b:c + a:b:c"),
        ("y ~ a + b:c*a", "y ~ a + b:c + b:c:a"),
        ("y ~ (a + b):c", "y ~ a:c + b:c"),
        ("y ~ a*b - b:a", "y ~ a + b"),
        ("y ~ (a + b):(a + c)", "y ~ a + a:c + b:a + b:c"),
        ("y ~ (a + b + c)^2", "y ~ a + b + c + a:b + a:c + b:c"),
        ("y ~ (a + b + c)^3 - a:b", "y ~ a + b + c + a:c + b:c + a:b:c"),
        ("y ~ . - a - a", "y ~ b + c"),
        ("y ~ 1", "y ~ 1"),
        ("y ~ month(a) + weekday(a):b", "y ~ month(a) + weekday(a):b"),
        ("y ~ .", "y ~ a + b + c"),
        ("log(y) ~ . - b + b**2", "log(y) ~ a + c + b^2"),
        ("I(y/a) ~ .", "I(y / a) ~ b + c"),
        ("y ~ 0 + a", "y ~ a - 1"),
        ("y ~ -1 + a", "y ~ a - 1"),
        ("y ~ a + 0", "y ~ a - 1"),
        ("y ~ 1 + a", "y ~ a"),
        ("y ~ factor(a) + C(b, 'x\"y') + C(c, 4)", 'y ~ C(a) + C(b, "x""y") + C(c, "4")'),
        (
            "y ~ Solar.R + `odd ``name``` + größe + class",
            "y ~ Solar.R + `odd ``name``` + größe + class",
        ),
        ("y ~ I(-a^2/(b-1e3)) + log(a)^2 + a^-1", "y ~ I(-a^2 / (b - 1000.0)) + log(a)^2 + a^-1"),
        ("y ~ a +\n b", "y ~ a + b"),
    ],
)
def test_a_formula_is_multiplied_out_in_the_order_written(typed, meant):
    assert str(parsed(typed)) == meant
    assert parsed(meant) == parsed(typed)


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ("y ", "= a", "a ~ belongs"),
        ("", "~ a", "a column belongs here"),
        ("y ", "+ a ~ b", "arithmetic inside I"),
        ("y ~ I(a ", "> 250)", "Add a column"),
        ("y ~ a ", "== b", "Add a column"),
        ("y ~ a +", "", "a column belongs here"),
        ("y ~ 0", "", "no terms"),
        ("y ~ a - a", "", "no terms"),
        ("y ~ a:", "a", "a occurs here twice. For its square, write \\^2"),
        ("y ~ a - (b - ", "1)", r"inside I\(\), and the 0 or 1 outside"),
        ("y ~ . - log(a", ")", "removes nothing"),
        ("y ~ a - ", "b", r"removes nothing. Write I\(a - b\)"),
        ("y ~ log(month(a", "))", "categories cannot take part"),
        ("y ~ a ", "/ b", r"inside I\(\)"),
        ("y ~ a ", "b", "between terms"),
        ("y ~ ", "2*a", r"inside I\(\)"),
        ("y ~ (a + c - c)", "^2", r"inside I\(\)"),
        ("y ~ ", "np.log(a)", "the functions are C, factor, I, log"),
        ("y ~ ", "poly(a, 2)", "degree="),
        ("y ~ log(a", ", 2)", r"a \) belongs"),
        ("y ~ a^", "b", "a number belongs"),
        ("y ~ a^", "51", "highest power is 50"),
        ("y ~ I(a * ", "1e999)", "too large"),
        ("y ~ C(a, ", "north)", "in quotes"),
        ("y ~ log(C(a", "))", "categories cannot take part"),
        ("y ~ I(2", ")", "uses no column"),
        ("y ~ ", "`a", "a column belongs here"),
        ("y ~ ", "__import__('os').getcwd()", "the functions are"),
        ("y ~ I(a", "[0])", r"a \) belongs"),
    ],
)
def test_anything_else_is_refused_with_a_mark_under_the_place(before, after, words):
    with pytest.raises(DataError, match=words) as caught:
        parsed(before + after)
    assert str(caught.value).splitlines()[1:] == [
        f"    {before}{after}",
        f"    {' ' * len(before)}^",
    ]


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        (" + ".join(["a"] * 20_000), "the most is 50,000"),
        ("(" * 10_000 + "a" + ")" * 10_000, "over 50 operands or brackets"),
        ("log(" * 5000 + "a" + ")" * 5000, "over 50 operands or brackets"),
        ("I(" + "-" * 10_000 + "a)", "over 50 operands or brackets"),
        ("I(" + "a*" * 10_000 + "a)", "over 50 operands or brackets"),
        ("*".join(f"x{i}" for i in range(40)), "over 10 factors"),
        (":".join(["(" + "+".join(f"x{i}" for i in range(80)) + ")"] * 2), "over 5,000 terms"),
        ("+".join("." * 3000), "over 5,000 terms"),
    ],
    ids=range(8),
)
def test_a_long_deep_or_explosive_formula_is_refused(terms, words):
    with pytest.raises(DataError, match=words):
        parsed(f"y ~ {terms}")


PIECES = [*"~+-*:/^(),.01 `'\"yabg", "**", "2", "0.5", "C(", "I(", "log(", "exp(", "a^50"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=1), max_size=14))
def test_any_text_gives_a_model_that_knows_its_formula_or_one_of_our_errors(pieces):
    try:
        model = fit("y ~ a" + "".join(pieces), DATA)
    except TinyregError as error:
        assert str(error)
    else:
        assert fit(model.formula, DATA) == model
