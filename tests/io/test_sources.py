"""A Table and a scan are the same file to a fit: one holds its rows, and one reads them again."""

import io
import pickle
import sqlite3
import tracemalloc
from collections import namedtuple
from datetime import date

import pytest

from tinyreg import (
    DataError,
    ShapeError,
    cross_validate,
    fit,
    normal_equation,
    one_hot,
    train_test_split,
)
from tinyreg.io import Table, load, plot_fit, read_csv, save, scan_csv

SALES = "day,price,y\n25/1/2024,$5,1\n26/1/2024,$7,NA\n27/1/2024,$6,5\n1/2/2024,$9,15\n"


@pytest.fixture
def file(tmp_path):
    def file(text, name="data.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return file


def test_some_rows_of_a_table_are_a_table_that_knows_how_it_was_written(file):
    table = pickle.loads(pickle.dumps(read_csv(file(SALES))))
    part = table.where(y is not None for y in table["y"])
    assert type(part) is Table and part == table.take([0, 2, -1])
    assert part == {
        "day": ["25/1/2024", "27/1/2024", "1/2/2024"],
        "price": [5, 6, 9],
        "y": [1, 5, 15],
    }
    assert str(fit("y ~ day", part)) == "y = 1 + 2*day"
    assert table.take([0, 0])["y"] == [1, 1] and table.take([])["y"] == []
    with pytest.raises(DataError, match="from -4 to 3"):
        table.take([4])
    with pytest.raises(ShapeError, match="one for each row"):
        table.where([True])


def test_a_column_that_is_put_in_later_is_taken_as_it_is(file):
    table = read_csv(file("d,x,y\n1/2/2024,-9,1\n3/2/2024,-9,5\n4/2/2024,2,7\n5/2/2024,3,9\n"))
    table["d"] = [date(2024, 2, day) for day in (1, 3, 4, 5)]
    table["twice"] = [2 * y for y in table["y"]]
    assert str(fit("twice ~ d", table)) == "twice = 2 + 4*d"
    assert str(fit("y ~ x", table.where(x > 0 for x in table["x"]))) == "y = 3 + 2*x"


def test_dropping_rows_as_they_are_read_leaves_a_note_that_the_model_keeps(file):
    table = read_csv(file(SALES), drop_missing=True)
    assert "Dropped 1 of 4 rows for missing values." in set(table.notes) & set(
        fit("y ~ day", table).notes
    )


@pytest.mark.parametrize("read", [read_csv, scan_csv])
@pytest.mark.parametrize(
    ("first", "options", "second", "words"),
    [
        ("x,y\n1 kg,2\n2 kg,4\n", {}, "x\n5 g\n", "another unit than the model's: kg"),
        ("x;y\n1.200;2,5\n950;1\n", {}, "x,z\n1.200,1\n", "ambiguous"),
        ("x,y\n1,2\n2,4\n", {"missing": -999}, "x\n-999\n", "missing value"),
        ("x,y\nNA,2\nEU,4\n", {"missing": ""}, "x\nNA\n?\n", "missing values|not among"),
    ],
)
def test_a_file_that_clashes_with_the_models_is_refused(file, read, first, options, second, words):
    model = fit("y ~ x", read(file(first), **options))
    with pytest.raises(DataError, match=words):
        model.predict(read(file(second, "new.csv")))


@pytest.mark.parametrize("read", [read_csv, scan_csv])
def test_new_dates_are_read_in_the_models_form(file, read):
    model = fit("y ~ day", read(file(SALES)), drop_missing=True)
    assert model.predict(read(file("Day\n2/2/2024\n", "new.csv"))) == [17]


@pytest.mark.parametrize("read", [read_csv, scan_csv])
def test_the_rows_are_treated_again_as_the_fit_treated_them(file, read):
    data = read(file("x,w,y\n1,1,2\n2,3,\n3,2,5\n4,0,1\n5,1,11\n7,4,12\n"))
    save(fit("y ~ x", data, weights="w", drop_missing=True), path := file("", "model.json"))
    model = load(path)
    assert model.score(data) == pytest.approx(model.summary().r2, rel=1e-14)
    assert model.score(data, [2, None, 5, 1, 11, 12]) == model.score(data)
    assert model.influence(data)["row"] == [0, 2, 4, 5]
    assert plot_fit(model, data) == plot_fit(model, {"x": [1, 3, 5, 7], "y": [2, 5, 11, 12]})
    with pytest.raises(DataError, match="missing"):
        fit("y ~ x", {"x": [1, 2], "y": [1, 3]}).score(data)


def test_a_scan_reads_only_the_columns_in_use():
    scan = scan_csv(io.BytesIO(b"x,junk,y\n1,5 kg,2\n2,7 g,4\n3,1..2,6\n"))
    assert str(fit("y ~ x", scan)) == "y = 2*x"
    assert cross_validate("y ~ x", scan, folds=3) == 0
    assert normal_equation({"x": [1, 2]}, [2, 4]).predict(scan) == [2, 4, 6]
    with pytest.raises(DataError, match="open it with mode='rb'"):
        scan_csv(io.StringIO("x\n1\n"))


@pytest.mark.parametrize("changed", ["x,y\n1,2\n2,5\n", "x,y\n1,2\n", "x,y\n1,2\n2,4\n3,9\n", ""])
def test_a_file_that_changes_between_passes_is_an_error(file, changed):
    scan = scan_csv(file("x,y\n1,2\n2,4\n"))
    fit("y ~ x", scan)
    file(changed)
    with pytest.raises(DataError, match="has changed"):
        fit("y ~ x", scan)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_long_file_is_read_whole_in_any_encoding(tmp_path, encoding):
    rows = "".join(f"{i},é{i % 3}\r\n" for i in range(20_000))
    (tmp_path / "long.csv").write_bytes(f"x,k\r\n{rows}".encode(encoding))
    table = read_csv(tmp_path / "long.csv", encoding=encoding)
    assert table == {"x": list(range(20_000)), "k": [f"é{i % 3}" for i in range(20_000)]}


@pytest.mark.slow
def test_a_scan_with_dates_levels_and_missing_values_is_fitted_in_constant_memory(file):
    def peak(rows):
        lines = (f"2024-01-{i % 28 + 1:02},{'abc'[i % 3]},{i % 11 or ''}\n" for i in range(rows))
        path = file("day,k,y\n" + "".join(lines))
        tracemalloc.start()
        fit("y ~ .", scan_csv(path), drop_missing=True)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(10_000) * 1.2 > peak(30_000)


@pytest.mark.parametrize("text", ["$1,050", "12.5%", "1,050"])
@pytest.mark.parametrize("formula", ["price ~ .", "area ~ rooms"])
def test_numbers_as_text_are_neither_an_identifier_nor_classes(text, formula):
    area = [text.replace("1", digit) for digit in "1234"]
    with pytest.raises(DataError, match="'area' holds numbers as text"):
        fit(formula, {"rooms": [2, 3, 2, 4], "area": area, "price": [105, 140, 110, 190]})


def test_rows_that_name_their_values_are_matched_by_name():
    model = normal_equation({"a": [0, 1, 0], "b": [0, 0, 1]}, [1, 3, 11])
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    assert model.predict(database.execute("select 5 as b, 1 as a")) == [53]
    rows = database.execute("select 0 as a, 0 as b union select 1, 0 union select 0, 1").fetchall()
    assert normal_equation(rows, [1, 11, 3]).predict({"b": [5], "a": [1]}) == [53]
    database.close()
    with pytest.raises(ShapeError, match="no column 'a'"):
        model.predict([namedtuple("Row", "b aa")(5, 1)])


def test_levels_that_spell_numbers_are_in_order_of_number_everywhere():
    assert list(one_hot(["10", "5", "7"])) == ["7", "10"]


def test_a_date_as_a_level_is_iso_text_and_so_can_be_saved(file):
    days = [date(2024, 1, 1), date(2024, 1, 2)]
    save(fit("y ~ C(day)", {"day": days, "y": [1, 5]}), path := file("", "model.json"))
    assert load(path).predict({"day": [days[1], "2024-01-01"]}) == [5, 1]


def test_a_column_that_is_edited_in_place_is_taken_as_it_is(file):
    table = read_csv(file("n,g,y\n1,low,1\n2,mid,3\n3,high,5\n4,low,1\n"))
    table["n"][:], table["g"][:] = ["S1", "S2", "S2", "S1"], [1, 2, 3, 1]
    assert str(fit("y ~ n", table)) == "y = 1 + 3*n=S2"
    assert str(fit("y ~ g", table)) == "y = -1 + 2*g"


def test_a_column_that_is_replaced_is_no_longer_declared_categories(file):
    table = read_csv(file("x,y\n1,2\n2,4\n3,6\n"), categories="x")
    table["x"] = list(map(float, table["x"]))
    assert str(fit("y ~ x", table)) == "y = 2*x"


def test_some_rows_are_judged_by_their_own_values(file):
    table = read_csv(file("g,y\n" + "".join(f"n{i},0\n" for i in range(60)) + "a,1\nb,5\n" * 2))
    part = table.take(range(60, 64))
    assert fit("y ~ .", part) == fit("y ~ .", dict(part)) == fit("y ~ g", part)


def test_the_parts_of_a_split_are_tables(file):
    table = read_csv(file(SALES), drop_missing=True)
    train, test, _, y = train_test_split(table, table["y"])
    assert fit("y ~ day", train).predict(test) == y


def test_a_column_that_is_asked_for_by_its_place_is_used(file):
    table = read_csv(file("x,,y\n1,1,2\n2,1,2\n3,2,4\n"), columns=["column 2", "y"])
    assert str(fit("y ~ .", table)) == "y = 2*column 2"


def test_rows_that_were_dropped_for_a_column_of_one_level_stay_dropped(file):
    scan = scan_csv(file("x,k,y\n1,a,2\n2,a,4\n3,a,6\n5,,50\n"))
    model = fit("y ~ .", scan, drop_missing=True)
    assert (str(model), model.score(scan), model.influence(scan)["row"]) == (
        "y = 2*x",
        1,
        [0, 1, 2],
    )


def test_a_dash_that_was_read_as_missing_is_not_silently_lost_as_a_level(file):
    with pytest.raises(DataError, match="lost some of its levels"):
        fit("y ~ C(k)", read_csv(file("k,y\n1,2\n2,4\n-,6\n")), drop_missing=True)


def test_advice_says_which_call_takes_which_option(file):
    with pytest.raises(DataError, match="when reading and drop_missing=True to fit"):
        read_csv(file("x,y\n1,2\n2,4\nn.d.,6\n"))


def test_a_scan_is_no_matrix(file):
    with pytest.raises(ShapeError, match="must be a sequence"):
        normal_equation(scan_csv(file(SALES)), [1, 2, 3, 4])


def test_rows_without_the_weights_are_scored_without_them():
    model = fit("y ~ x", {"x": [1, 2, 3], "w": [1, 2, 3], "y": [2, 4, 6]}, weights="w")
    assert model.score([{"x": 1, "y": 1}, {"x": 3, "y": 7}]) == model.score([1, 3], [1, 7]) == 8 / 9


def test_an_error_names_an_open_file_by_its_path_and_standard_input_in_words(file):
    with (
        open(file("x,y\n1,2\n"), "rb") as opened,
        pytest.raises(DataError, match="data.csv has no"),
    ):
        fit("y ~ z", scan_csv(opened))
    piped = io.BytesIO(b"x,y\n1,2\n")
    piped.name = "<stdin>"
    with pytest.raises(DataError, match="^standard input has no"):
        fit("y ~ z", scan_csv(piped))
