"""A Table that is copied, edited or cut down gives the right fit, or a clear error."""

import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tolerances import digits
from tinyreg import DataError, ShapeError, fit
from tinyreg.io import Table, read_csv


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("table") / "data.csv"

    def read(rows, **options):
        path.write_text(rows.replace(" / ", "\n"), encoding="utf-8")
        return read_csv(path, **options)

    return read


def test_a_column_of_true_and_false_holds_classes_although_true_equals_one(read):
    table = read("x,visits / 1,0 / 2,3 / 3,0 / 4,1 / 5,0 / 6,2 / 7,4 / 8,1")
    table["visits"] = [visits > 0 for visits in table["visits"]]
    assert list(fit("visits ~ x", table).summary().estimates) == digits(5, [-1.82304, 0.561268])


COPIES = [
    Table,
    Table.copy,
    copy.copy,
    copy.deepcopy,
    lambda table: table | {"y": list(table["y"])},
    lambda table: {"y": list(table["y"])} | table,
    lambda table: pickle.loads(pickle.dumps(table)),
]


@given(st.sampled_from(COPIES), st.lists(st.integers(0, 4), max_size=6))
def test_a_copy_of_a_table_fits_as_the_table_does(read, copied, more_rows):
    rows = (
        "id,mass,k,y / 1,1 kg,3.1,2 / 2,2 kg,3.10,5 / 3,4 kg,3.1,7 / 4,5 kg,3.10,13 / 5,7 kg,3.1,9"
    )
    table = read(rows, categories="k").take([*range(5), *more_rows])
    model, again = fit("y ~ .", table), fit("y ~ .", copied(table))
    assert (again, again.notes, again.names) == (model, model.notes, ("mass", "k=3.10"))
    with pytest.raises(DataError, match="another unit than the model's: kg"):
        model.predict(copied(read("mass,k,y / 500 g,3.1,1")))


def test_a_copy_is_changed_apart_from_its_table():
    table = Table(x=[1, 2])
    table.copy()["z"] = [3, 4]
    assert (table | {"y": [5, 6]}, table) == ({"x": [1, 2], "y": [5, 6]}, {"x": [1, 2]})


def test_columns_before_a_table_join_it_as_they_would_join_a_dict():
    table, columns = Table(x=[1, 2], y=[3, 4]), {"z": [5, 6], "y": [7, 8]}
    assert list((columns | table).items()) == [("z", [5, 6]), ("y", [3, 4]), ("x", [1, 2])]
    assert (table, columns) == ({"x": [1, 2], "y": [3, 4]}, {"z": [5, 6], "y": [7, 8]})


@pytest.mark.parametrize(
    ("column", "words"), [([1, 2], "has 2 values"), (0, "is not a list"), ("abc", "is not a list")]
)
def test_a_column_of_the_wrong_length_is_named(read, column, words):
    table = read("r,x,y / 0,1,2 / 0,2, / 0,3,7")
    table["r"] = column
    words = f"column 'r' {words}, but the table has 3 rows"
    assert words in repr(table) and words.replace("'", "&#x27;") in table._repr_html_()
    for cut in lambda: table.take([0]), lambda: table.where([True, False, True]):
        with pytest.raises(ShapeError, match=words):
            cut()
    table["r"] = [4, 5, 6]
    assert table.take([2]) == {"r": [6], "x": [3], "y": [7]}


@pytest.mark.parametrize("condition", [[0, 2, 1], ["False"] * 3, [0.5, 1, 1], [float("nan")] * 3])
def test_a_condition_holds_only_true_and_false(condition):
    with pytest.raises(DataError, match="neither True nor False.* ==.* take"):
        Table(x=[7, 8, 9]).where(condition)


@pytest.mark.parametrize("condition", [[True, False, True], [1, 0, 1.0], [True, None, True]])
def test_zero_one_and_a_missing_value_may_stand_in_a_condition(condition):
    assert Table(x=[7, 8, 9]).where(condition) == {"x": [7, 9]}


@pytest.mark.parametrize("rows", [[{"x": 1, "y": 2}], [{"x": 1}], [[1, 2], [3, 4]], {"x": 1}])
def test_a_table_is_not_made_of_rows(rows):
    with pytest.raises(ShapeError, match="named columns"):
        Table(rows)
    assert Table({"x": [1], "y": [2]}) == Table([("x", [1])], y=[2]) == {"x": [1], "y": [2]}


@pytest.mark.parametrize("name", ["id", "rownames", "No"])
def test_an_identifier_stays_one_in_a_resample_of_a_resample(read, name):
    table = read(f"{name},who,x,y / 1,a,5,10 / 2,b,3,6 / 3,c,4,8 / 4,d,9,18 / 5,e,1,2")
    resample = table.take([4, 4, 0, 2, 0, 3]).take([0, 1, 1, 2, 4, 3, 5])
    assert str(fit("y ~ .", resample)) == "y = 2*x"


def test_a_table_that_had_no_file_knows_its_repeated_rows_too():
    table = Table(id=[1, 2, 3], x=[5, 3, 4], y=[10, 6, 8])
    assert fit("y ~ .", table.take([0, 0, 1, 1, 2])).names == ("x",)


def test_a_notebook_shows_every_column_and_can_scroll():
    html = Table({f"c{j}": [j] for j in range(40)})._repr_html_()
    assert all(f"<th>c{j}</th>" in html for j in range(40)) and "overflow-x: auto" in html
