"""A summary row is never fitted unasked, and a row of data is not taken for one."""

import random

import pytest

from tinyreg import DataError
from tinyreg.io import read_csv

ROWS = "a,26,85\nb,28,89\nc,4,20\nd,18,60\ne,34,106\nf,33,108\n"  # the sums are 143 and 468
LONG = "".join(f"k{i % 7},{i % 10},{i % 4}.5\n" for i in range(3000))  # 13,500 and 6,000
GROUPS = "".join(f"g{i},1,2\ng{i},3,{i}\n" for i in range(30))
WITH_TOTALS = "".join(f"g{i},1,2\ng{i},3,{i}\ng{i} Total,4,{i + 2}\n" for i in range(30))

SUMMARISED = {
    "a label alone": (ROWS, ROWS + "Total,1,2\n"),
    "a label among numbers": (ROWS, ROWS + ",Sum,468\n"),
    "any label on the sums": (ROWS, ROWS + "World,143,468\n"),
    "rounded": (ROWS, ROWS + "World,144,467\n"),
    "first": (ROWS, "World,143,468\n" + ROWS),
    "one column, unlabelled": (ROWS, ROWS + ",,468\n"),
    "statistics": (ROWS, ROWS + "Mean,23.8,78\nMedian,27,87\nMin,4,20\nMax,34,108\nCount,6,6\n"),
    "a mean below a total": (ROWS, ROWS + ",143,468\n,23.83,78\n"),
    "an overall mean": (ROWS, ROWS + "Overall,23.83,78\n"),
    "subtotals": (GROUPS, WITH_TOTALS),
    "totals above their groups": ("m,1,2\nf,3,4\n" * 9, "Total,4,6\nm,1,2\nf,3,4\n" * 9),
    "long": (LONG, LONG + ",13500,6000\n"),
    "long, first": (LONG, 'All,"13,500",6000\n' + LONG),
    "long, with statistics": (LONG, LONG + "Average,4.5,2\nMax,9,3.5\n"),
}
DATA = {
    "a film": ROWS + "Total Recall,5,7\n",
    "a person": ROWS + "Max,33,108\n",
    "a person in a long file": LONG + "Max,3,1\n",
    "a category": "partial,1,5\ntotal,4,2\n" * 4,
    "a grade": "Good,1,1\nGood,3,3\nAverage,2,2\nAverage,5,7\n",
    "one column, labelled": ROWS + "g,20,468\n",
    "doubling": "".join(f"k,{2**i},{2**i}\n" for i in range(9)),
    "one bad flight, and five small faults": "1,53,5\n" + "2,57,1\n3,66,0\n" * 5,
    "0s and 1s": ",1,0\n" + ",0,0\n" * 9 + ",1,1\n",
}


@pytest.fixture
def read(tmp_path):
    def read(rows, **options):
        (tmp_path / "data.csv").write_text(f"k,x,y\n{rows}")
        return read_csv(tmp_path / "data.csv", **options)

    return read


@pytest.mark.parametrize("case", SUMMARISED)
def test_summary_rows_are_refused_or_else_leave_no_trace(read, case):
    rows, summarised = SUMMARISED[case]
    with pytest.raises(DataError, match="totals='drop'"):
        read(summarised)
    assert repr(read(summarised, totals="drop")) == repr(read(rows))


@pytest.mark.parametrize("case", DATA)
def test_rows_of_data_are_kept(read, case):
    assert len(read(DATA[case], columns=["y"])["y"]) == DATA[case].count("\n")


def test_a_total_can_be_kept(read):
    assert read(ROWS + "Total,143,468\n", totals="keep")["y"][-1] == 468


def test_small_random_tables_have_no_totals(read):
    draw = random.Random(0).randint
    for size in [*range(2, 40)] * 4:
        rows = "".join(f"{draw(0, 3)},{draw(1, 30)},{draw(0, 99)}\n" for _ in range(size))
        assert len(read(rows)["y"]) == size
