"""A file as people save it reads as the clean one does, or the error names the cause."""

import csv
import io
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import DataError, ShapeError, TinyregError, fit, normal_equation
from tinyreg.inputs.cells import form_of, patterns
from tinyreg.io import read_csv
from tinyreg.io.csv.records import records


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
    "bars": "x|y|kind\n1|-0.5|a\n2|1200.25|b c\n3|7|é\n",
    "spaces": 'x y kind\n1 -0.5 a\n2 1200.25 "b c"\n3 7 é\n',
    "aligned": '  x        y\tkind\n  1     -0.5\ta  \n  2  1200.25\t"b c"\n  3        7\té\n',
    "spaces and decimal commas": 'x y kind\n1 -0,5 a\n2 1200,25 "b c"\n3 7 é\n',
    "names in a comment": "# made today\n# x,y,kind\n1,-0.5,a\n2,1200.25,b c\n3,7,é\n",
    "comments": '# a, "b, c\nx,y,kind\n# 5" disk\n1,-0.5,a\n2,1200.25,b c\n3,7,é\n#\n',
    "many comments": "# a, b\n" * 300 + "x,y,kind\n1,-0.5,a\n2,1200.25,b c\n3,7,é\n",
    "settings with numbers": "Run,7,8\nx,y,kind\n1,-0.5,a\n2,1200.25,b c\n3,7,é\n",
    "a unit": "x,y,kind\n1 m2,-0.5%,a\n2 m2,1200.25%,b c\n3 m2,7 %,é\n",
    "money": "x;y;kind\n1;R$ -0,50;a\n2;R$ 1.200,25;b c\n3;R$ 7;é\n",
    "Fortran": "x,y,kind\n1,-5.0D-01,a\n2,1.20025D+03,b c\n3,7.0D+00,é\n",
    "accent stored apart": "x,y,kind\n1,-0.5,a\n2,1200.25,b c\n3,7,e\u0301\n",
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_every_way_of_saving_reads_the_same(read, how):
    assert repr(dict(read(SAVED_AS[how]))) == repr(CLEAN)  # repr tells 7.0 from 7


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
        ("1,2\n3,4\n", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("a,5.1\nb,4.9\n", {"column 1": ["a", "b"], "column 2": [5.1, 4.9]}),
        ("k,1/22/20\na,5\n", {"k": ["a"], "1/22/20": [5]}),
        ("x,y\n–0.5,1\n", {"x": [-0.5], "y": [1]}),
        ("x y\n0,5 85,5\n1,5 108,5\n", {"x": [0.5, 1.5], "y": [85.5, 108.5]}),
        ("x,y\n-,-\n1,2\n", {"x": [None, 1], "y": [None, 2]}),
        ("x,y\n1,2\n3\n5,6\n", {"x": [1, 3, 5], "y": [2, None, 6]}),
        ("1,\n2,3\n5,6\n", {"column 1": [1, 2, 5], "column 2": [None, 3, 6]}),
        ("7\n8\n", {"column 1": [7, 8]}),
        ('"x"\n"a" 5\n"b" 6\n', {"column 1": ["a", "b"], "x": [5, 6]}),
        ('"Title"\n"x","y"\n"1","2"\n', {"x": [1], "y": [2]}),
        ("# of rooms,y\n1,2\n", {"# of rooms": [1], "y": [2]}),
        ("rgb,name\n#f00,red\n#0f0,green\n", {"rgb": ["#f00", "#0f0"], "name": ["red", "green"]}),
        ("city\nNew York\nSan Jose\n", {"city": ["New York", "San Jose"]}),
        ("floor area\n1200\n", {"floor area": [1200]}),
        ("x\n1200 sq ft\n900 sq ft\n", {"x": [1200, 900]}),
        ("plot no\ty\nPlot 1\t5\nPlot 2\t7\n", {"plot no": ["Plot 1", "Plot 2"], "y": [5, 7]}),
        ("Trial 7\nx, y\n1, 2\n3, 4\n", {"x": [1, 3], "y": [2, 4]}),
        ("Lamp,UV\nGain,5\n\nk,y\na,1\nb,2\n", {"k": ["a", "b"], "y": [1, 2]}),
        ("x,y\n1.125,1\n100,2\n", {"x": [1.125, 100.0], "y": [1, 2]}),
        ("age\n<20\n20-30\n>30\n", {"age": ["<20", "20-30", ">30"]}),
        ("plot\n1a\n1b\n2a\n2b\n", {"plot": ["1a", "1b", "2a", "2b"]}),
        ("grade\n4th\n5th\n6th\n", {"grade": ["4th", "5th", "6th"]}),
        ("day,y\n1/2/2024,1\n", {"day": ["1/2/2024"], "y": [1]}),
        ("q\npoor\naverage\ngood\n", {"q": ["poor", "average", "good"]}),
        ("x,y\n1,2\n2,4\n3,6\n", {"x": [1, 2, 3], "y": [2, 4, 6]}),
    ],
)
def test_files_that_look_doubtful_but_are_not(read, text, columns):
    assert repr(dict(read(text))) == repr(columns)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('x,y\n1,2\n"1,234",3\n', "line 3, column 'x': '1,234' is ambiguous.* decimal="),
        ("x;y\n1.234;3\n", "line 2, column 'x': '1.234' is ambiguous"),
        ("x\ty\n1\t950\n2\t1.200\n", "line 3, column 'y': '1.200' is ambiguous"),
        ("x\n950\n1.200\n", "is ambiguous"),
        ("x\n950\n1,200\n", "is ambiguous"),
        ("x,y\n1.200 €,1\n", "is ambiguous"),
        ("x;y\n1.5;3\n2,5;4\n", "line 3, column 'x': '2,5' has another decimal mark than '1.5'"),
        ("x,y\ncm,kg\n1,2\n3,4\n", "line 2, column 'x': 'cm' is not a number.* header=2"),
        ("x,y\n1,2\n3,4\n\nx,y\n5,6\n", "line 5: the names come again"),
        ('k,y\nbolt,1\n",2\n",3\nnut,4\n', "line 3: a quote is not closed"),
        ('x,y\n1,a\n2,"b\n3,c\n', "line 3: a quote is not closed"),
        ('x,y\n1,"a\n2,"b\n3,c\n', "line 2: a quote is not closed"),
        ('x,y\n"1"2,3\n4,5\n', "line 2: a quote .* has text after it"),
        ('x,y\n4,5\n"1" 2,3\n', "line 3: a quote .* has text after it"),
        ("x,y\n1,3,a\n2,5,b\n", r"line 2 has 3 cell\(s\). The table has 2 columns"),
        ("x y\n1 26 85\n2 28 89\n", r"line 2 has 3 cell\(s\)"),
        ("x,y,\n1,2,\n1,200,3,\n", r"line 3 has 4 cell\(s\)"),
        ("x,y\n1,2\n3,4,5\n5,6\n", r"line 3 has 3 cell\(s\)"),
        ("a b c\n1 2 3\n4 5\n6 7 8\n", r"line 3 has 2 cell\(s\)"),
        ('x,y\n1.250,"0,5"\n', "line 2, column 'x': '1.250' is ambiguous.* decimal="),
        ("x,y\n#1,2\n3,4\n", "line 2: some rows start with #"),
        pytest.param("x,y\n" + "#1,2\n" * 20_000 + "3,4\n", "line 20002: some rows", id="late"),
        ("0,1,2\n5,6,8\n", "line 1 holds numbers that may be the names.* header=1.* header=0"),
        (",0\n0,5\n1,7\n", "line 1 holds numbers that may be the names"),
        ("land,2015,2016\nA,5,6\n", "line 1 holds numbers that may be the names"),
        ("x,y,x\n1,2,3\n", "the name 'x' is a duplicate. Call them 'column 1' and 'column 3'"),
        ("x\n5 kg\n700 g\n", "line 3, column 'x': '700 g' is in another unit than '5 kg'"),
        ("x\n5kg\n700g\n3kg\n20g\n", "line 3, column 'x': '700g' is in another unit"),
        ("x\n5%\n0.07\n9%\n", "line 3, column 'x': '0.07' is in another unit"),
        ("x,y\n80 m2,1\n90 m3,2\n", "'90 m3' is in another unit"),
        ("x\n$5\n€5\n", "line 3, column 'x': '€5' is in another unit"),
        ("x\n1%\n2%\n3%\n4%\noops\n", "line 6, column 'x': 'oops' is not a number"),
        ("x\n1.5\n2-Mar\n", "line 3, column 'x': '2-Mar' is not a number"),
        ('x,y\n"1,23,456",1\n"2,00,000",2\n', "line 2, column 'x': '1,23,456' is not a number"),
        ("x,y\n1.5×10^3,1\n2×10^4,2\n", "line 2, column 'x': .* is not a number"),
        ("x\n5±1\n6.5 ± 0.2\n", "line 2, column 'x': '5±1' is not a number"),
        ("x\n1\n1e999\n", "line 3, column 'x': '1e999' is too large"),
        ("x,y\n", "the header has no rows below it"),
        (" \n\n", "is empty"),
        ("x,é\n1,2\n".encode("cp1252"), "is not utf-8 text.* encoding="),
        ("x,y\n1,2\n".encode("utf-16-le"), "holds a NUL character.* encoding="),
    ],
)
def test_an_ambiguous_file_is_refused_with_the_cause(read, text, message):
    with pytest.raises((DataError, ShapeError), match=f"(?s)data.csv.*{message}"):
        read(text)


@pytest.mark.parametrize("stray", ["inf", "1_0", "12O0", "５", "1\x01"])
@pytest.mark.parametrize("rows", [1, 2500])
def test_one_stray_cell_never_turns_numbers_into_categories(read, stray, rows):
    with pytest.raises(DataError, match=f"data.csv, line {rows + 2}, column 'x'"):
        read("x,y\n" + "1,2\n" * rows + f"{stray},2\n")


@pytest.mark.parametrize("word", ["n/a", "#DIV/0!", "", "NaN", "-"])
@pytest.mark.parametrize("rows", [1, 2500])
def test_a_missing_value_is_none_and_the_notes_name_its_word(read, word, rows):
    table = read("x,y\n" + "1,2\n" * rows + f"{word},2\n")
    assert table["x"] == [1] * rows + [None]
    assert (f"Took {word!r} in 'x' as missing." in table.notes) == bool(word)


def test_the_last_block_can_settle_the_type_and_the_decimal_mark(read):
    assert read("x;y\n" + "1,250;1\n" * 1500 + "0,125;1\n")["x"] == [1.25] * 1500 + [0.125]


def test_only_a_gap_in_a_wanted_column_drops_a_row(read):
    text = "x,y,note\n1,NA,a\n2,4,\n-,6,b\n"
    assert read(text, columns=["Y", "x"], drop_missing=True) == {"y": [4], "x": [2]}
    with pytest.raises(DataError, match="every row has a missing value"):
        read(text, drop_missing=True)


@pytest.mark.parametrize(
    ("text", "options", "columns"),
    [
        ("a b\n1 200\n", {"separator": ","}, {"a b": [1200]}),
        ("a b\nc d\n", {"separator": "space"}, {"a": ["c"], "b": ["d"]}),
        ("x,y\n1.200,1\n", {"decimal": ","}, {"x": [1200], "y": [1]}),
        ("x;y\n1,200;1\n", {"decimal": "."}, {"x": [1200], "y": [1]}),
        ("0,1\n5,6\n", {"header": 0}, {"column 1": [0, 5], "column 2": [1, 6]}),
        ("0,1\n5,6\n", {"header": 1}, {"0": [5], "1": [6]}),
        ("a,b\nc,d\n", {"header": 0, "columns": "2"}, {"column 2": ["b", "d"]}),
        ('"odd" title\n1,2\nx,y\n5,6\n', {"header": 3}, {"x": [5], "y": [6]}),
        ("k\nNA\nEU\n", {"missing": []}, {"k": ["NA", "EU"]}),
        ("x\n-999\n-999.00\n-9.99e+02\n5\n", {"missing": -999, "drop_missing": True}, {"x": [5]}),
        (
            'x,y\n99,1\n"99,000",0.5\n',
            {"missing": 99, "drop_missing": True},
            {"x": [99000], "y": [0.5]},
        ),
        ("k\n01\n1.0\n1\n", {"categories": ["K"]}, {"k": ["01", "1.0", "1"]}),
        ("d\n1/2/2024\n", {"dates": "%d/%m/%Y"}, {"d": [date(2024, 2, 1)]}),
        ("d\n2024-01-02\n", {"dates": "%Y-%d-%m"}, {"d": [date(2024, 2, 1)]}),
        ("d,y\n20240201,250011\n", {"dates": "%Y%m%d"}, {"d": [date(2024, 2, 1)], "y": [250011]}),
        ("d\n2024-02-01 09:30\n", {"dates": "%Y-%m-%d"}, {"d": [datetime(2024, 2, 1, 9, 30)]}),
    ],
)
def test_an_option_overrules_the_guess(read, text, options, columns):
    assert repr(dict(read(text, **options))) == repr(columns)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"separator": "comma"}, "separator='comma' cannot be used"),
        ({"decimal": ";"}, "decimal=';' cannot be used"),
        ({"decimal": ","}, "'0.5' has another decimal mark than the one given"),
        ({"header": -1}, "header=-1 cannot be used"),
        ({"header": 9}, "line 9 is empty"),
        ({"dates": "dd/mm"}, "dates='dd/mm' cannot be used"),
        ({"dates": "%d/%d"}, "dates='%d/%d' cannot be used"),
        ({"dates": "%Y%m%d"}, "has no dates in the format"),
        ({"totals": True}, "totals=True cannot be used"),
        ({"categories": ["z"]}, "no column 'z'"),
    ],
)
def test_an_option_that_does_not_suit_is_refused(read, options, message):
    with pytest.raises(TinyregError, match=message):
        read("x,y\n0.5,1\n", **options)


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%b %d, %Y", "%d-%b-%y", "%m/%Y", "%d.%m.%Y %H:%M"])
def test_dates_that_come_as_text_are_never_fitted_as_categories(read, form):
    days = [date(2024, month, 1) for month in (1, 2, 3, 1)]
    text = "day;y\n" + "".join(f"{day:{form}};{(day - days[0]).days}\n" for day in days)
    with pytest.raises(DataError, match="is not a date that can be read.* read_csv"):
        fit("y ~ .", dict(read(text)))
    assert fit("y ~ .", read(text, dates=form)).coefficients == (1,)


def test_a_row_with_gaps_is_not_taken_for_the_header(read):
    text = "name,note,score\na,,\nb,late,\nc,,5\nd,,6\n"
    assert read(text, columns=["name"]) == {"name": ["a", "b", "c", "d"]}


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
    assert repr(dict(read(text))) == repr(table)


cell_like = st.text("0123456789.,-+e $%/:na", max_size=9).map(str.strip)


@given(st.lists(cell_like, min_size=1))
def test_a_cell_is_of_the_same_kind_as_its_shape(cells):
    assert list(map(form_of, patterns(cells))) == list(map(form_of, cells))


@given(st.lists(st.one_of(cell_like, st.sampled_from(',;\t\n\n"x'), st.text(max_size=2))))
def test_any_text_gives_a_rectangle_or_one_of_our_errors(read, pieces):
    try:
        columns = read("".join(pieces))
    except TinyregError as error:
        assert "data.csv" in str(error)
    else:
        assert len(set(map(len, columns.values()))) == 1


@given(st.lists(st.text("a1 ,;\t\u00a0", max_size=6)), st.sampled_from(",;\t "))
def test_lines_split_at_once_as_they_do_one_by_one(texts, separator):
    lines = [f"{text}\n" for text in texts]
    # A comment rules out the quick way for the lines near it.
    commented = [text for line in lines for text in (line, "#\n")]
    slow = [cells for _, cells in records(commented, separator, "data.csv") if cells != ["#"]]
    assert [cells for _, cells in records(lines, separator, "data.csv")] == slow
