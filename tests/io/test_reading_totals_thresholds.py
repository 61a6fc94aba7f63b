"""Each rule for a summary row is tested on both sides of its threshold."""

import pytest

from tests.messages import integers_in, notes_with, refusal


def rows(*columns):
    """Rows with these numbers, each with a label of its own."""
    lines = (",".join(map(str, [f"k{i}", *row])) for i, row in enumerate(zip(*columns)))
    return "".join(f"{line}\n" for line in lines)


X, Y = [26, 28, 14, 18, 34], [85, 89, 20, 60, 106]  # The sums are 120 and 360.
FIVE = rows(X, Y)
TENTHS = rows([2.6, 2.8, 1.4, 1.8, 3.4], [8.5, 8.9, 2.0, 6.0, 10.6])
MORE = "z,1,1\n"
LONG = "k,1,2\nk,4,6\n" * 1010

# The rows, a last row that summarises them, and a similar one that does not.
LAST_ROWS = {
    "any label needs two sums": (FIVE, "World,120,360", "World,120,300"),
    "five numbers may be off by √5": (FIVE, "World,122,358", "World,122,357"),
    "that is in the last place": (TENTHS, "World,12.2,35.8", "World,12.2,35.7"),
    "the last place is the total's": (TENTHS, "World,12.1,36.1", "World,12.10,36.10"),
    "and by a fiftieth": (rows([9, 10, 11, 9, 10], Y), "World,50,360", "World,48,360"),
    "negative sums": (rows([-x for x in X], Y), "World,-121,360", "World,121,360"),
    "no label needs an exact sum": (FIVE, ",,360", ",,361"),
    "exact to the last place": (TENTHS, ",,36", ",,36.1"),
    "a label like All needs one sum": (rows([3, 5], [7, 2]), "All,8,1", "World,8,9"),
    "for half of its numbers": (rows([3, 5], [7, 2], [1, 6]), "All,8,9,2", "All,8,1,2"),
    "All may be less than a part": (rows([9, -4], [7, -3]), "All,5,4", "All,6,5"),
    "a mean is rounded": (rows([1, 2, 5], [4, 4, 5]), "Mean,2.7,4.3", "Mean,2.6,4.3"),
    "a half may be rounded up": (rows([1, 2], [4, 4]), "Mean,2,4", "Mean,1.6,4"),
    "four numbers may be off by 2": (rows(X[1:], Y[1:]), "World,94,277", "World,94,278"),
    "in a long file a maximum is a bound": (LONG, "Max,9,9", "Max,3,3"),
    "and a median needs only its label": (LONG, "Median,7,7", "Middle,7,7"),
    "a row with an odd number has no label": (FIVE, "-,,360", "z,,360"),
    "a median": (FIVE, "Median,26,85", "Median,24,72"),
    "a minimum": (FIVE, "Min,14,20", "Min,14,21"),
    "a count": (FIVE, "N,5,5", "N,6,6"),
    "a standard deviation": (rows([1, 3, 5], [2, 5, 8]), "SD,2,3", "SD,1.6,2.4"),
    "a mean below a total": (FIVE + "Total,120,360\n", ",24,72", "z,24,72"),
}

# Rows with a summary of them, and slightly different rows for which that is not enough.
OTHER_ROWS = {
    "any label needs four rows": (
        rows(X[:4], Y[:4]) + "World,86,254\n",
        rows(X[:3], Y[:3]) + "World,68,194\n",
    ),
    "zeros do not count": (
        rows([*X[:4], 0], Y) + "World,86,360\n",
        rows([*X[:3], 0, 0], Y) + "World,68,360\n",
    ),
    "no label needs five rows": (FIVE + ",,360\n", rows(X[:4], Y[:4]) + ",,254\n"),
    "no label needs two digits": (rows(X, [2] * 5) + ",,10\n", rows(X, [2, 2, 2, 2, 1]) + ",,9\n"),
    "two digits after the point": (
        rows(X, [0.2] * 5) + ",,1.0\n",
        rows(X, [0.2, 0.2, 0.2, 0.2, 0.1]) + ",,0.9\n",
    ),
    "no label must be last": (FIVE + ",,360\n", FIVE + ",,360\n" + MORE),
    "or first": (",,360\n" + FIVE, MORE + ",,361\n" + FIVE),
    "a sum exceeds its parts": (
        rows([50, 9, -5, -3], Y[:4]) + "World,51,254\n",
        rows([50, 9, -5, -4], Y[:4]) + "World,50,254\n",
    ),
    "a rounded sum is over twice its parts": (
        rows([50, 20, 20, 10], Y[:4]) + "World,101,254\n",
        rows([50, 20, 20, 9], Y[:4]) + "World,100,254\n",
    ),
    "a sum exceeds its parts, even without a label": (
        rows(X, [50, 9, -5, -2, -1]) + ",,51\n",
        rows(X, [50, 9, -5, -4, -1]) + ",,49\n",
    ),
    "a first row above many": ("World,240,720\n" + FIVE * 2, "World,240,700\n" + FIVE * 2),
    "a group is the rows above": (
        "m,1,2\nf,3,4\nA Total,4,6\nm,7,7\nB Total,1,1\n" + MORE * 9,
        "m,1,2\nf,3,4\nA Total,5,7\nm,7,7\nB Total,1,1\n" + MORE * 9,
    ),
    "a statistic needs two rows": (
        rows([3, 3], [7, 7]) + "Max,3,7\n",
        rows([3], [7]) + "Max,3,7\n",
    ),
    "All needs two rows": (rows([3, 5], [7, 2]) + "All,8,9\n", rows([8], [9]) + "All,8,9\n"),
    "among the last eight": (
        FIVE + "World,120,360\n" + MORE * 7,
        FIVE + "World,120,360\n" + MORE * 8,
    ),
    "a second Total": (FIVE + "Total,1,2\n", FIVE + "Total,1,2\nTotal,3,4\n"),
    "Subtotal needs nothing more": (FIVE + "Subtotal,1,2\n" * 2, FIVE + "Sum,1,2\n" * 2),
    "a group ends at the next label": (
        "A Total,4,6\nm,1,2\nf,3,4\nB Total,1,1\nm,9,9\n",
        "A Total,4,6\nm,1,2\nB Total,1,1\nf,3,4\nm,9,9\n",
    ),
}


@pytest.fixture
def totals_in(read):
    """The lines that are dropped as totals, counted from the first row."""

    def totals_in(text, separator=","):
        width = text.split("\n")[0].count(separator)
        table = read(separator.join("kxyz"[: width + 1]) + "\n" + text, header=1, totals="drop")
        lines = {line - 1 for line in integers_in(notes_with(table, "total"))}
        assert len(table["k"]) == text.count("\n") - len(lines)
        return lines

    return totals_in


@pytest.mark.parametrize("rule", LAST_ROWS)
def test_a_last_row_is_a_summary_only_if_its_numbers_fit(totals_in, rule):
    above, summary, data = LAST_ROWS[rule]
    line = above.count("\n") + 1
    assert line in totals_in(f"{above}{summary}\n")
    assert line not in totals_in(f"{above}{data}\n")


@pytest.mark.parametrize("rule", OTHER_ROWS)
def test_a_row_is_a_summary_only_if_the_other_rows_give_enough_evidence(totals_in, rule):
    enough, too_little = OTHER_ROWS[rule]
    assert len(totals_in(enough)) >= 1
    assert totals_in(too_little) == set()


@pytest.mark.parametrize("sums", ["30,0;90,0", "30;90"])
def test_sums_are_taken_with_the_decimal_mark_of_the_file(totals_in, sums):
    assert totals_in("k;1,5;4,5\n" * 20 + f"World;{sums}\n", separator=";") == {21}


def test_sums_are_taken_with_either_mark_where_no_number_settles_it(totals_in):
    assert totals_in("k;1,250;2,125\n" * 20 + "World;25,000;42,500\n", separator=";") == {21}
    assert totals_in("k;1;3\n" * 20 + "World;20,0;60,0\n", separator=";") == {21}


def test_if_the_first_label_adds_up_its_group_every_such_label_is_a_total(totals_in):
    assert totals_in("m,1,2\nf,3,4\nA Total,4,6\nm,7,7\nB Total,1,1\n") == {3, 5}
    assert totals_in("m;1,5;2\nf;3;4,5\nA Total;4,5;6,5\nm;7;7\nB Total;1;1\n", ";") == {3, 5}
    assert totals_in("m,9,9\nA Total,4,6\nm,1,2\nf,3,4\nB Total,1,1\n") == {2, 5}


def test_a_label_far_down_a_long_file_is_no_total_by_itself(totals_in):
    assert totals_in(LONG + "Total Recall,5,7\n") == set()


def test_every_total_is_named_by_its_line(read):
    text = "k,x,y\n" + (FIVE + "Subtotal,120,360\n") * 3 + "Grand total,360,1080\n"
    assert integers_in(refusal(read, text)) == {7, 13, 19, 20}


def test_a_file_of_nothing_but_totals_is_refused(read):
    assert "totals='keep'" in refusal(read, "k,x\nSubtotal,1\nSubtotal,2\n", totals="drop")
