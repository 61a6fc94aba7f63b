"""Each rule for what a column holds is tested on both sides of its threshold."""

from datetime import date, datetime, timedelta, timezone

import pytest

from tests.messages import integers_in, notes_with, refusal
from tinyreg import fit


def column(cells):
    """A file in which x has these cells."""
    return "x;y\n" + "".join(f"{cell};1\n" for cell in cells)


@pytest.fixture
def read_x(read):
    return lambda cells, **options: read(column(cells), header=1, totals="keep", **options)["x"]


# Each pair differs as little as it can. The first is text. The second is refused, because it counts
# as numbers and has a cell that is no number or is in another unit.
TEXT_AND_NUMBERS = {
    "half of the cells": ("1,1,a,b,c", "1,1,1,a,b,c"),
    "half of the distinct cells": ("1,a,a,b,b", "1,2,a,a,b,b"),
    "missing cells do not count": ("1,NA,-,a,b", "1,NA,-,,a"),
    "one unit after a space, and two": ("5 kg,6 kg,heavy", "5 kg,6 g,heavy"),
    "three units after a space": ("5 a,6 b,7 c,p,q,r,s", "5 a,6 b,7 c,p,q,r"),
    "three numbers for a word": ("1kg,2kg,3kg,heavy", "1kg,2kg,3kg,4kg,heavy"),
    "six numbers for two words": ("1g,2g,3g,4g,5g,6g,a,b", "1g,2g,3g,4g,5g,6g,7g,a,b"),
    "three numbers for a second unit": ("1a,2a,3b,3a", "1a,2a,3b,4a"),
    "six numbers for a third unit": ("1a,2a,3a,4a,5b,6c", "1a,2a,3a,4a,5b,6c,7c"),
    "mostly quarters": ("1Q,2Q,3Q,5Q,6g", "1Q,2Q,3Q,5Q,6g,7g"),
}


@pytest.mark.parametrize("rule", TEXT_AND_NUMBERS)
def test_a_column_is_text_on_one_side_of_a_rule_and_numbers_on_the_other(read_x, rule):
    text, numbers = (cells.split(",") for cells in TEXT_AND_NUMBERS[rule])
    assert read_x(text) == [None if cell == "NA" else cell for cell in text]
    assert "'x'" in refusal(read_x, numbers)


def test_one_number_with_a_unit_is_a_number(read_x):
    assert read_x(["5kg", "5kg"]) == [5, 5]


@pytest.mark.parametrize(("words", "is_dates"), [("a", True), ("ab", False), ("a-", True)])
def test_a_column_holds_dates_if_most_of_its_distinct_cells_do(read, words, is_dates):
    table = read(column(["2024-01-01", "2024-01-02", *words]))
    if is_dates:
        assert 4 in integers_in(refusal(fit, "y ~ x", table))
    else:
        assert len(fit("y ~ x", table).names) == 3


@pytest.mark.parametrize(("words", "is_dates"), [("a", True), ("ab", False)])
def test_a_list_holds_dates_if_most_of_its_values_are_dates(words, is_dates):
    x = [*words, date(2024, 1, 1), date(2024, 1, 2)]
    data = {"x": x, "y": range(len(x))}
    if is_dates:
        assert "date" in refusal(fit, "y ~ x", data)
    else:
        assert len(fit("y ~ x", data).names) == 3


def test_a_number_has_at_most_300_characters(read_x):
    assert read_x(["1", "9" * 300]) == [1, 10**300 - 1]
    assert 3 in integers_in(refusal(read_x, ["1", "9" * 301]))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$1,250", "$3"], [1250, 3]),
        (["€1,250", "€3,5"], [1.25, 3.5]),
        (["$1.250", "$0,5"], [1250.0, 0.5]),
        (["1,250 kg", "3 kg"], [1.25, 3.0]),
        (["5 €", "(6 €)", "-7 €", "8"], [5, -6, -7, 8]),
        (["5", "£6", "-£7", "£ -"], [5, 6, -7, 0]),
        (["Rs.5", "Rs.60"], [5, 60]),
        (["USD 1e3", "USD -2"], [1000.0, -2.0]),
        (["1'234", "-5"], [1234, -5]),
        (["1e308", "1e308"], [1e308, 1e308]),
        (["$", "€"], ["$", "€"]),
        (["USD 5 kg", "USD 6 kg"], ["USD 5 kg", "USD 6 kg"]),
    ],
)
def test_a_cell_has_the_value_that_a_person_reads_in_it(read_x, cells, values):
    assert repr(read_x(cells)) == repr(values)


@pytest.mark.parametrize("cell", ["1e999", "-1e999"])
def test_a_number_beyond_floats_is_refused_on_its_own_line_below_a_gap(read_x, cell):
    assert 5 in integers_in(refusal(read_x, ["1", "", "2", cell]))


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2024-03-05T10:20", datetime(2024, 3, 5, 10, 20)),
        ("2024-03-05 10:20:30", datetime(2024, 3, 5, 10, 20, 30)),
        ("2024-03-05 10:20:30.25", datetime(2024, 3, 5, 10, 20, 30, 250_000)),
        ("2024-03-05 10:20:30,1234567", datetime(2024, 3, 5, 10, 20, 30, 123_456)),
        ("2024-03-05T00:00Z", datetime(2024, 3, 5, tzinfo=timezone.utc)),
        ("2024-03-05 10:20 +02", datetime(2024, 3, 5, 8, 20, tzinfo=timezone.utc)),
        ("2024-03-05 10:20:30-0130", datetime(2024, 3, 5, 11, 50, 30, tzinfo=timezone.utc)),
        ("2024-03-05 00:00:00", date(2024, 3, 5)),
    ],
)
def test_an_iso_time_keeps_its_seconds_and_its_zone(read_x, cell, moment):
    assert read_x([cell, ""], dates="%Y-%m-%d") == [moment, None]


def test_a_two_digit_year_from_41_needs_its_form(read):
    assert fit("y ~ x", read(column(["30/01/40", "31/01/40"]))).names == ("x",)
    late = read(column(["30/01/41", "31/01/41"]))
    assert {1941, 2041} <= integers_in(refusal(fit, "y ~ x", late))


def test_dates_that_fit_several_forms_are_refused_with_each_form(read):
    message = refusal(fit, "y ~ x", read(column(["", "1/2/2024", "3/4/2024"])), drop_missing=True)
    assert "%d/%m/%Y" in message and "%m/%d/%Y" in message and "line 3" in message


@pytest.mark.parametrize(("day", "is_noted"), [("%d.%m.%Y", True), ("%Y-%m-%d", False)])
def test_a_form_of_dates_is_noted_only_if_it_was_guessed(read, day, is_noted):
    text = column(f"{date(2024, 1, 30) + timedelta(k):{day}}" for k in range(3))
    assert bool(notes_with(fit("y ~ x", read(text)), day)) == is_noted
    assert not notes_with(fit("y ~ x", read(text, dates=day)), day)


@pytest.mark.parametrize(
    ("cells", "options", "word", "is_noted"),
    [
        (["5 kg", "6 kg"], {}, "kg", True),
        (["$5", "6"], {}, "$", True),
        (["5", "6"], {}, "'x'", False),
        (["12345", "02134"], {}, "02134", True),
        (["12345", "02134"], {"categories": ["x"]}, "02134", False),
        (["12", "02"], {}, "02", False),
        (["1,250", "2"], {}, "1.25", True),
        (["1,250", "2,5"], {}, "1.25", False),
        (["1,250", "2"], {"decimal": ","}, "1.25", False),
    ],
)
def test_each_guess_about_a_column_is_noted_and_nothing_else(read, cells, options, word, is_noted):
    assert bool(notes_with(read(column(cells), **options), word)) == is_noted


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("x|other\n1,250|0,5\n", 1.25),
        ("x|other\n1,250|0.5\n", 1250),
        ("x;other\n1,250;0.5\n", 1.25),
        ("x,other\n1.250,'0'\n", 1.25),
        ('x,other\n1.250,"0,5"\n', 1.25),
        ("x other\n1.250 7\n", 1.25),
    ],
)
def test_an_unused_column_settles_the_decimal_mark_unless_the_separator_disagrees(read, text, x):
    assert read(text, columns=["x"])["x"] == [x]


@pytest.mark.parametrize("text", ["x|a|b\n1,250|0,5|0.5\n", "x|a\n1,250|0.5\n2|p\n3|q\n4|r\n"])
def test_columns_that_disagree_or_hold_text_settle_no_decimal_mark(read, text):
    assert "decimal=" in refusal(read, text, columns=["x"])


@pytest.mark.parametrize("cell", ["77", "77.", "77.0", "77,00", "7.7e+01", "7.70E+01"])
def test_a_number_that_is_given_as_missing_is_missing_in_any_spelling(read_x, cell):
    assert read_x([cell, "78", "770"], missing=[77]) == [None, 78, 770]


def test_a_number_that_is_given_as_missing_takes_no_other_number_with_it(read_x):
    assert read_x(["77.4", "77", "80"], missing=[77.4]) == [None, 77, 80]
    assert read_x(["77.000", "77", "0,5"], missing=[77]) == [77000, None, 0.5]


def test_text_with_very_many_endings_stays_text(read_x):
    cells = [f"{k % 2}{chr(0x4E00 + k)}" for k in range(150)]
    assert read_x(cells) == cells
