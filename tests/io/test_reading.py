"""A file as people save it reads as the clean one does, or the error names the cause."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import DataError, ShapeError, TinyregError, normal_equation
from tinyreg.io import read_csv
from tinyreg.io.csv.cells import kind_of, shapes


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("reading") / "data.csv"

    def read(text, **options):
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return read_csv(path, **options)

    return read


CLEAN = {"x": [1, 2, 3], "y": [-0.5, 1200.25, 7.0], "kind": ["a", "b c", "é"]}
SAVED_AS = {
    "clean": "x,y,kind\n1,-0.5,a\n2,1200.25,b c\n3,7,é\n",
    "byte-order mark": "\ufeffx,y,kind\r\n1,-0.5,a\r\n2,1200.25,b c\r\n3,7,é\r\n",
    "old line ends": "x,y,kind\r1,-0.5,a\r2,1200.25,b c\r3,7,é",
    "tabs": "x\ty\tkind\n1\t-0.5\ta\n2\t1200.25\tb c\n3\t7\té\n",
    "decimal commas": "x;y;kind\n1;-0,5;a\n2;1200,25;b c\n3;7;é\n",
    "quoted decimal commas": 'x,y,kind\n1,"-0,5",a\n2,"1.200,25",b c\n3,7,é\n',
    "thousands": 'x,y,kind\n1,-.5,a\n2,"1,200.25",b c\n3,7,é\n',
    "gaps for thousands": "x;y;kind\n1;−0,5;a\n2;1\u202f200,25;b c\n3;7;é\n",
    "accounting": 'x,y,kind\n1,($0.50),a\n2,"$1,200.25",b c\n3,$7,é\n',
    "exponents": "x,y,kind\n+1,-5E-01,a\n2,1.20025e3,b c\n3,7e0,é\n",
    "padding": ' x , "y" ,kind\n 1 , "-0.5" , a\n2,\t1200.25,b c \n3,7\u00a0,é\n',
    "blank rows": "\nx,y,kind\n\n1,-0.5,a\n,,\n2,1200.25,b c\n3,7,é\n,,\n \n",
    "trailing separator": "x,y,kind,\n1,-0.5,a,\n2,1200.25,b c,\n3,7,é,\n",
    "trailing separator in the rows": "x,y,kind\n1,-0.5,a,\n2,1200.25,b c,\n3,7,é,\n",
    "empty first column": ",x,y,kind\n,1,-0.5,a\n,2,1200.25,b c\n,3,7,é\n",
    "title": "Trial 7,,\nRun,2024,\n\nx,y,kind\n1,-0.5,a\n2,1200.25,b c\n3,7,é\n",
    "title with commas": "Big, small, tall\n\nx,y,kind\n1,-0.5,a\n2,1200.25,b c\n3,7,é\n",
    "lines of settings": "Run,a,b\nSite,c,d\n\nx,y,kind\n1,-0.5,a\n2,1200.25,b c\n3,7,é\n",
    "trailing separator in the header": "x,y,kind,\n1,-0.5,a\n2,1200.25,b c\n3,7,é\n",
    "separator hint": "sep=;\nx;y;kind\n1;-0,5;a\n2;1200,25;b c\n3;7;é\n",
    "accent stored apart": "x,y,kind\n1,-0.5,a\n2,1200.25,b c\n3,7,e\u0301\n",
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_every_way_of_saving_reads_the_same(read, how):
    assert repr(read(SAVED_AS[how])) == repr(CLEAN)  # repr tells 7.0 from 7


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("x\n1,5\n2\n", {"x": [1.5, 2.0]}),
        ("x,y\n1,5\n2,7\n", {"x": [1, 2], "y": [5, 7]}),
        ("Title\nx,y\n1,5\n", {"x": [1], "y": [5]}),
        ("a, mg;b, %\n0,5;1,5\n", {"a, mg": [0.5], "b, %": [1.5]}),
        ("x,tags\n1,a;b\n2,c;d\n", {"x": [1, 2], "tags": ["a;b", "c;d"]}),
        ('a,b\np;q,r\np;q,"s\nt;u"\n', {"a": ["p;q", "p;q"], "b": ["r", "s\nt;u"]}),
        (",y\n0,5\n1,7\n", {"column 1": [0, 1], "y": [5, 7]}),
        ('x,y\n"$250,000",1\n $-  ,2\n', {"x": [250000, 0], "y": [1, 2]}),
        ("x,y,\n1,2,0\n3,4,5\n", {"x": [1, 3], "y": [2, 4], "column 3": [0, 5]}),
        ("film,y\nUp,2\nTotal Recall,5\n", {"film": ["Up", "Total Recall"], "y": [2, 5]}),
        ("x,y\n1.234,1\n", {"x": [1.234], "y": [1]}),
        ('x,y\n"1,234",0.5\n', {"x": [1234], "y": [0.5]}),
        ("x;y\n1.234;0,5\n", {"x": [1234], "y": [0.5]}),
        ("x;y\n1,234;0,5\n", {"x": [1.234], "y": [0.5]}),
        ("t\n1811000000000000001\n", {"t": [1811000000000000001]}),
        ('"wrapped\nname",y\n1,"two\nlines"\n', {"wrapped name": [1], "y": ["two\nlines"]}),
        ("class\n1st\n2nd\n18-25\nNone\n", {"class": ["1st", "2nd", "18-25", "None"]}),
        ("q\npoor\naverage\ngood\n", {"q": ["poor", "average", "good"]}),
        ("x,y\n1,2\n2,4\n3,6\n", {"x": [1, 2, 3], "y": [2, 4, 6]}),
    ],
)
def test_files_that_look_doubtful_but_are_not(read, text, columns):
    assert repr(read(text)) == repr(columns)


SIX_ROWS = "".join(f"{x},{x * x}\n" for x in range(1, 7))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('x,y\n1,2\n"1,234",3\n', "line 3, column 'x': '1,234' is ambiguous"),
        ("x;y\n1.234;3\n", "line 2, column 'x': '1.234' is ambiguous"),
        ("x;y\n1.5;3\n2,5;4\n", "line 3, column 'x': '2,5' has another decimal mark than '1.5'"),
        ("x,y\ncm,kg\n1,2\n3,4\n", "line 2, column 'x': 'cm' .* row of units"),
        ("x,y\n-,-\n1,2\n3,4\n", "line 2, column 'x': '-' .* row of units"),
        ("x,y\n1,2\n3,4\nTotal,6\n", "line 4, column 'x': 'Total' marks a totals row"),
        ("k,y\na,2\nb,4\nAverage,3\n", "line 4, column 'k': 'Average' marks a totals row"),
        ("k,y\na,2\nSubtotal,2\nb,4\nSubtotal,4\n", "line 3, .* marks a totals row"),
        (f"x,y\n{SIX_ROWS}21,91\n", "line 8 is a totals row"),
        (f"x,y\n{SIX_ROWS}21,91\n3.5,15.2\n", "line 8 is a totals row"),
        ("g,y\nN,3\nN,5\nN Total,8\nS,4\nS Total,4\n", "line 4 is a totals row"),
        ("g,x,y\na,1,3\nb,2,5\nTotal 2023,1.5,8\n", "line 4 is a totals row"),
        ("k,y\na,2\nb,4\nAvg,3\nStd dev,1\n", "line 4, column 'k': 'Avg' marks a totals row"),
        ("x\ty\n1\t950\n2\t1.200\n", "line 3, column 'y': '1.200' is ambiguous"),
        ("x\n1.200 €\n", "is ambiguous"),
        ("x;y\n1;R$ 10,50\n2;R$ 12,00\n", "without its unit"),
        ("x\n1200 sq ft\n900 sq ft\n", "without its unit"),
        ('k,y\nbolt,1\n",2\n",3\nnut,4\n', "line 3: a quote is not closed"),
        ("x,y\n1,3,a\n2,5,b\n", r"line 2 has 3 cell\(s\), but the header on line 1 has 2"),
        ("x,y,\n1,2,\n1,200,3,\n", r"line 3 has 4 cell\(s\)"),
        ("1,2\n3,4\n", "line 1 .* no header"),
        ("a,5.1\nb,4.9\n", "line 1 .* no header"),
        ("x,y,x\n1,2,3\n", "line 1: the name 'x' is a duplicate"),
        ("x,y\n1,2\n3\n5,6\n", r"line 3 has 1 cell\(s\), but the header on line 1 has 2"),
        ("x,y\n1,2\n3,4,5\n5,6\n", r"line 3 has 3 cell\(s\)"),
        ('x,y\n1,a\n2,"b\n3,c\n', "line 3: a quote is not closed"),
        ('x,y\n1,"a\n2,"b\n3,c\n', "line 2: a quote is not closed"),
        ("x\n12%\n15%\n", "line 2, column 'x': '12%' .* without its unit"),
        ("x\n5.1 cm\n4.9 cm\n", "'5.1 cm' .* without its unit"),
        ("x\n$5\n€5\n", "line 3, column 'x': '€5' is in another currency"),
        ("x\n1.5\n2-Mar\n", "line 3, column 'x': '2-Mar' .* date"),
        ("x\n1\n1e999\n", "line 3, column 'x': '1e999' is too large"),
        ("x,y\n", "the header has no rows below it"),
        (" \n\n", "is empty"),
        ("x,é\n1,2\n".encode("cp1252"), "is not utf-8 text.* encoding="),
        ("x,y\n1,2\n".encode("utf-16-le"), "line 1 holds a NUL character.* encoding="),
    ],
)
def test_an_ambiguous_file_is_refused_with_the_cause(read, text, message):
    with pytest.raises((DataError, ShapeError), match=f"data.csv.*{message}"):
        read(text)


@pytest.mark.parametrize(
    "stray", ["n/a", "#DIV/0!", "", "NaN", "-", "inf", "1_0", "12O0", "５", "1\x01"]
)
@pytest.mark.parametrize("rows", [1, 2500])
def test_one_stray_cell_never_turns_numbers_into_categories(read, stray, rows):
    with pytest.raises(DataError, match=f"data.csv, line {rows + 2}, column 'x'"):
        read("x,y\n" + "1,2\n" * rows + f"{stray},2\n")


def test_the_last_block_can_settle_the_type_and_the_decimal_mark(read):
    assert read("x;y\n" + "1,250;1\n" * 1500 + "0,125;1\n")["x"] == [1.25] * 1500 + [0.125]


def test_only_a_gap_in_a_wanted_column_drops_a_row(read):
    text = "x,y,note\n1,NA,a\n2,4,\n-,6,b\n"
    assert read(text, columns=["Y", "x"], drop_missing=True) == {"y": [4], "x": [2]}
    with pytest.raises(DataError, match="every row has a missing value"):
        read(text, drop_missing=True)


def test_a_misspelt_column_gets_a_suggestion(read):
    with pytest.raises(DataError, match="no column 'prize'. Did you mean 'Price'"):
        read("size,Price\n1,2\n", columns=["prize"])
    with pytest.raises(DataError, match="'ab' could be 'Ab' and 'AB'"):
        read("Ab,AB\n1,2\n", columns=["ab"])


def test_an_open_file_is_no_path():
    with pytest.raises(DataError, match="a StringIO is not a path"):
        read_csv(io.StringIO("x\n1\n"))


def test_an_encoding_can_be_named(read):
    assert read("é\n1\n".encode("utf-16"), encoding="utf-16") == {"é": [1]}
    with pytest.raises(DataError, match="'hex' is not an encoding"):
        read("x\n1\n", encoding="hex")


@pytest.mark.parametrize(
    ("text", "target", "line"),
    [
        ("\ufeffcost,size\r\n4.5,1\r\n7.25,2\r\n12,4\r\n", "cost", (17 / 8, 139 / 56)),
        ("dose;effect\n0,125;3,5\n0,750;6,25\n1,500;9\n", "effect", (2251 / 728, 363 / 91)),
    ],
)
def test_the_fits_accept_what_was_read(read, text, target, line):
    columns = read(text)
    y = columns.pop(target)
    model = normal_equation(columns, y)
    assert (model.intercept, *model.coefficients) == line


words = st.text('abxyzÉ ,;\t"\n', min_size=1, max_size=6).map(lambda text: f"q{text}q")


@st.composite
def tables(draw):
    names = draw(st.lists(st.text("abxyzÉ", min_size=1), min_size=2, max_size=4, unique=True))
    floats = st.floats(allow_nan=False, allow_infinity=False)
    kinds = st.sampled_from([st.integers(), floats, words])
    rows = draw(st.integers(1, 5))
    return {name: draw(st.lists(draw(kinds), min_size=rows, max_size=rows)) for name in names}


@given(
    tables(),
    st.sampled_from(",;\t"),
    st.sampled_from(".,"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["", "\ufeff", "A title\n\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.booleans(),
)
def test_any_table_in_any_dialect_reads_back_the_same(
    read, table, separator, mark, line_end, above, quoting, trailing
):
    def line(cells):
        # 17 places, since 1.234 would be ambiguous
        cells = [f"{c:.17e}".replace(".", mark) if isinstance(c, float) else c for c in cells]
        file = io.StringIO()
        csv.writer(file, delimiter=separator, quoting=quoting).writerow(cells + [""] * trailing)
        return file.getvalue().removesuffix("\r\n") + line_end

    text = above + "".join(map(line, [table, *zip(*table.values())]))
    assert repr(read(text)) == repr(table)


cell_like = st.text("0123456789.,-+e $%/:na", max_size=9).map(str.strip)


@given(st.lists(cell_like, min_size=1))
def test_a_cell_is_of_the_same_kind_as_its_shape(cells):
    assert list(map(kind_of, shapes(cells))) == list(map(kind_of, cells))


@given(st.lists(st.one_of(cell_like, st.sampled_from(',;\t\n\n"x'), st.text(max_size=2))))
def test_any_text_gives_a_rectangle_or_one_of_our_errors(read, pieces):
    try:
        columns = read("".join(pieces))
    except TinyregError as error:
        assert "data.csv" in str(error)
    else:
        assert len(set(map(len, columns.values()))) == 1
