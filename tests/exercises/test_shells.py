"""The commands in a shell that expands no pattern, quotes in its own way, and is not UTF-8."""

import codecs
import csv
import io
from pathlib import PureWindowsPath

import pytest

from examples.exercises import report


@pytest.mark.parametrize(
    ("path", "typed"),
    [(r"work\mine", r"work\mine"), (r"C:\My work\mine", r'"C:\My work\mine"'), ("R&D", '"R&D"')],
)
def test_a_path_is_quoted_as_cmd_reads_it(monkeypatch, path, typed):
    monkeypatch.setattr(report, "ON_WINDOWS", True)
    assert report.quoted(PureWindowsPath(path)) == typed


@pytest.mark.parametrize(("windows", "typed"), [(True, '"my work"'), (False, "'my work'")])
def test_start_prints_a_command_for_this_shell(builder, tmp_path, monkeypatch, windows, typed):
    monkeypatch.setattr(report, "ON_WINDOWS", windows)
    monkeypatch.chdir(tmp_path)
    assert builder("start", "my work")[1].endswith(f"build check {typed}\n")


@pytest.mark.parametrize("command", ["builder", "grader"])
@pytest.mark.parametrize("names", [["a"], ["a", "b c"]])
def test_a_pattern_gives_a_row_for_each_match(request, tmp_path, command, names):
    folder = tmp_path / "class [1]"
    for name in names:
        (folder / name).mkdir(parents=True)
    out = request.getfixturevalue(command)(*["check"] * (command == "builder"), folder / "*")[1]
    rows = csv.DictReader(out.splitlines())
    assert [row["submission"] for row in rows] == [str(folder / name) for name in names]


def test_a_pattern_that_matches_nothing_gives_no_marks(builder, grader, tmp_path):
    for status, out, err in (builder("check", tmp_path / "*"), grader(tmp_path / "*.py")):
        assert (status, out) == (2, "") and "nothing matches" in err


@pytest.mark.parametrize(("windows", "mark"), [(True, codecs.BOM_UTF8), (False, b"")])
def test_marks_in_a_file_are_utf_8_and_names_stay_text(monkeypatch, windows, mark):
    file = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="")
    monkeypatch.setattr(report, "ON_WINDOWS", windows)
    monkeypatch.setattr("sys.stdout", file)
    report.print_csv(["name"], [(["Łukasz"], 0), (["=1+1"], 0)])
    assert file.buffer.getvalue() == mark + "name\nŁukasz\n'=1+1\n".encode()
