"""The table is found wherever it stands, and the notes count what was read, skipped and filled."""

import pytest

from tests.messages import integers_in, notes_with, refusal

XYZ = {"x": [1, 4], "y": [2, 5], "z": [3, 6]}
TABLE = "x,y,z\n1,2,3\n4,5,6\n"


@pytest.mark.parametrize(
    "above",
    [
        "Title\n",
        "Title\nSubtitle\nA third line\n",
        "Title,,\n",
        "Title,part\n",
        ",,Title\n",
        "Lamp,UV,\n",
        "Lamp,UV,on\n\n",
        "Lamp,UV,on,high\n",
        "Lamp,UV,on\nGain,5,dB\n",
        '"Two\nlines",UV,on\n\n',
        "# p,q,r\n",
        "Lamp,UV,on\nGain,5,dB\nSlit,2,mm\n",
        "Lamp,,on\n",
        "zinc,lead,tin\n\n",
        "Title,,\nPart,,two\n\n",
    ],
)
def test_what_stands_above_the_names_is_skipped_and_the_note_gives_their_line(read, above):
    table = read(above + TABLE)
    assert table == XYZ
    assert integers_in(table.notes[0]) == {2, 3, above.count("\n") + 1}


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("k,x\n\na,1\nb,2\n", {"k": ["a", "b"], "x": [1, 2]}),
        ("k,g\na,b\n\nc,d\ne,f\n", {"k": [*"ace"], "g": [*"bdf"]}),
        ('"k\nk",g\na,b\nc,-\nd,e\n', {"k k": [*"acd"], "g": [*"b-e"]}),
        ("x,g\n1,a\n\n,b\n2,c\n", {"x": [1, None, 2], "g": [*"abc"]}),
        ("k,x,y\na,,\nb,,\nc,1,2\n", {"k": [*"abc"], "x": [None, None, 1], "y": [None, None, 2]}),
        ("k,2020\na,b\n", {"k": ["a"], "2020": ["b"]}),
        ("x,5\n1,2\n", {"x": [1], "5": [2]}),
        ("Title\n,x,y\na,1,2\nb,3,4\n", {"column 1": ["a", "b"], "x": [1, 3], "y": [2, 4]}),
        ("# p,q\n# x,y\n1,2\n3,5\n", {"x": [1, 3], "y": [2, 5]}),
        ("#1st,y\n1,2\n3,5\n", {"1st": [1, 3], "y": [2, 5]}),
        ("# x y\n1 2\n3 5\n", {"x": [1, 3], "y": [2, 5]}),
        ('"x"\n"a",5\n"b",\n"c",6\n', {"column 1": [*"abc"], "x": [5, None, 6]}),
        ("Title\n\nk\na\n", {"Title": ["k", "a"]}),
        ("Lamp,UV\n\nx,y\n1,2\n", {"x": [1], "y": [2]}),
        ("Lamp,\nk,y\na,1\n", {"k": ["a"], "y": [1]}),
        ("Gain,5\nx,k\n1,a\n2,b\n", {"x": [1, 2], "k": ["a", "b"]}),
        ("k,g\na,b\n\nc,NA\nd,1\ne,f\n", {"k": [*"acde"], "g": ["b", None, "1", "f"]}),
        ("k,g\na,b\n\nk,\nd,1\ne,f\n", {"k": [*"akde"], "g": ["b", None, "1", "f"]}),
        ('k,g\n"a\na",b\nc,d\ne,1\n', {"k": ["a\na", "c", "e"], "g": ["b", "d", "1"]}),
        ("# 1,y\n1,2\n3,5\n", {"1": [1, 3], "y": [2, 5]}),
        ("Title\n" * 5 + "x,y\n1,2\n", {"x": [1], "y": [2]}),
        ('"x","y"\n"a",5,7\n"b",6,9\n', {"column 1": ["a", "b"], "x": [5, 6], "y": [7, 9]}),
        ('x,y\n"a",5,\n"b",6,\n', {"x": ["a", "b"], "y": [5, 6]}),
    ],
)
def test_the_first_row_that_can_hold_the_names_holds_them(read, text, columns):
    assert read(text) == columns


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Title\n1,2,3\n4,5,7\n", [1, 4]),
        ("# p,q,r\n1,2\n3,5\n", [1, 3]),
        ("# p\n1,2\n3,5\n", [1, 3]),
        ("# run,7\n1,2\n3,5\n", [1, 3]),
        ("1,2\n# p,\n3,5\n", [1, 3]),
        ("NA,2\n3,5\n", [None, 3]),
        ("2016,2015\n3,5\n", [2016, 3]),
        ("2015,2015\n3,5\n", [2015, 3]),
        ("0,2\n3,5\n", [0, 3]),
        ("0,0\n3,5\n", [0, 3]),
        ("-1,2\n3,5\n", [-1, 3]),
        ("2015,2016,2015\n3,5,9\n", [2015, 3]),
        ("0,a\n3,b\n", [0, 3]),
        ("2015,a\n3,b\n", [2015, 3]),
        ("2024-01-01,2\n2024-01-02,5\n", ["2024-01-01", "2024-01-02"]),
    ],
)
def test_a_first_row_like_the_next_is_data(read, text, first):
    assert read(text)["column 1"] == first


@pytest.mark.parametrize(
    ("text", "line"), [("0\n3\n", 1), ("Title\n\n0,1,2\n3,5,9\n", 3), ("2015,2016\n3,5\n", 1)]
)
def test_numbers_that_may_be_names_are_refused_with_their_line(read, text, line):
    message = refusal(read, text)
    assert f"header={line}" in message and "header=0" in message


@pytest.mark.parametrize(
    "text", ['x\n"a",5\nb,6\n', 'x\n"a",5,7\n"b",6,8\n', "x,y\n1,2,3\n4,5,6\n"]
)
def test_a_short_header_is_refused_unless_it_is_one_short_over_quoted_cells(read, text):
    assert "line 2" in refusal(read, text, header=1, separator=",")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a;b,c\np;q,r\n", ["a", "b,c"]),
        ("a\tb;c\np\tq;r\n", ["a", "b;c"]),
        ("a,b|c\np,q|r\n", ["a", "b|c"]),
        ("a;b,c\np;q,1\nr;s,2\n", ["a;b", "c"]),
        ("a;b,c\np,1\nq;r,s\nt,u\n", ["a;b", "c"]),
        ("a b,c\n1 p,q\n2 r,s\n", ["a b", "c"]),
        ("a b\n1 p,q\n2 r\n3 s\n", ["a", "b"]),
        ("a b\n1 p,q\n2 r,s\n3 t\n", ["a", "b"]),
        ("a b\np q\nr s\n", ["a b"]),
        ('"a" "b"\n"p" "q"\n', ["a", "b"]),
        ("a b\n26 108\n28 109\n", ["a", "b"]),
        ("a\n26 108\n28 109\n", ["a"]),
        ("a b\np\nq\nr 1\n", ["a b"]),
        ("a b\n26 108\n28\n", ["a b"]),
        ("a b\n26 108\nNA\n", ["a b"]),
        ("a\n1,5\nNA\n2,5\n", ["a"]),
        ("a;b\n1;2;\n3;4;;\n5,6;7\n", ["a", "b"]),
        ("a b\np 1\nq\nr\ns\n", ["a b"]),
        ("a,b\n1 000,2 000\n3 000,4 000\n", ["a", "b"]),
    ],
)
def test_the_separator_is_the_mark_that_splits_most_rows_alike_and_into_values(read, text, names):
    assert list(read(text, categories=names)) == names


@pytest.mark.parametrize("header", ["a,b", "a,b,c"])
def test_a_header_with_too_few_names_is_refused_and_not_skipped(read, header):
    assert "line 2" in refusal(read, f"{header}\n1,2,3,4\n5,6,7,9\n")


def test_a_header_is_found_in_the_first_hundred_rows_and_can_be_given_further_down(read):
    assert read("A title\n" * 97 + TABLE) == XYZ
    assert read("A title\n" * 150 + TABLE, header=151) == XYZ


def test_the_notes_count_the_rows_the_comments_and_the_short_rows(read):
    table = read("Title\nw,x,y,z,\n" + "1,2,3,4\n# note\n" * 7 + "5,6,7\n" * 5 + "5,6,7,\n")
    assert integers_in(table.notes[0]) == {13, 4, 2}
    assert integers_in(notes_with(table, "comment")) == {7}
    assert integers_in(notes_with(table, "short")) == {5}


def test_a_file_without_a_header_is_noted_with_its_first_line(read):
    assert integers_in(read("Title\n\n\n\n1,2,3\n4,5,7\n").notes[0]) == {2, 3, 5}


def test_a_clean_file_has_one_note_which_names_its_separator(read):
    for separator, name in {",": "comma", ";": "semicolon", "\t": "tab", " ": "space"}.items():
        (note,) = read(TABLE.replace(",", separator)).notes
        assert name in note
    (note,) = read("x\n1\n").notes
    assert "comma" not in note


@pytest.mark.parametrize("last", ["1,oops", "1,2,3", '1,"2', "x,y", "#1,2"])
def test_a_fault_is_named_by_its_line_after_blank_lines_and_cells_of_several_lines(read, last):
    text = 'x,y\n"a\nb",1\n\n' + "c,2\n" * 230 + "\n# note\n" + last + "\n"
    assert "line 237" in refusal(read, text)


@pytest.mark.parametrize("cell", ["a\nb", "a,\nb", "a\n,b", ",a,\n,b,", "\n"])
def test_a_quoted_cell_of_two_lines_is_not_taken_for_ditto_marks(read, cell):
    assert read(f'k,y\np,1\n"{cell}",2\n')["y"] == [1, 2]


@pytest.mark.parametrize("rows", ['",1,2\n",3,4\n', '1,",2\n3,",4\n', '1,2,"\n3,4,"\n'])
def test_ditto_marks_are_refused_in_any_column(read, rows):
    assert "line 3" in refusal(read, "a,b,c\n7,8,9\n" + rows, categories=[*"abc"])


@pytest.mark.parametrize(
    ("text", "doubts_the_layout"),
    [
        ("a,b\n1,2\n", False),
        ("Title\na,b\n1,2\n", True),
        ("a b\n1 2\n", True),
        ("a\n1\n", True),
        ("1,2\n3,5\n", True),
        ("a,b\nprice,c\n", True),
    ],
)
def test_a_missing_column_puts_only_an_unusual_layout_in_doubt(read, text, doubts_the_layout):
    assert ("header=" in refusal(read, text, columns=["price"])) == doubts_the_layout


def test_a_repeated_header_is_data_where_nothing_is_a_number(read):
    assert read("a,b\nc,d\na,b\n") == {"a": ["c", "a"], "b": ["d", "b"]}


@pytest.mark.parametrize("above", ["1,2,3\n\n", "a,b,c\n1,2,3\n\n", "1,2,3\n"])
def test_a_row_of_numbers_is_never_skipped_as_a_title(read, above):
    assert "line" in refusal(read, above + TABLE)
