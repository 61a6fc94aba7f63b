"""The command line is only another way to call Python."""

import ast
import contextlib
import csv
import io
import json
import re

from hypothesis import HealthCheck, event, given, settings
from hypothesis import strategies as st

import tinyreg
import tinyreg.io
from tests.cli.conftest import ROOT, flags_for
from tinyreg import TinyregError, fit
from tinyreg.cli import main
from tinyreg.io import load, read_csv, save, scan_csv

# Each is the cells that one column is drawn from.
QUANTITIES = [
    ["1", "2", "3", "5", "8", "13"],
    ["0.5", "1.25", "2", "7.75"],
    ["0,5", "1,25", "2", "7,75"],
    ["1.250", "2.500", "3", "4"],
    ["$1,050", "$900", "$1,400"],
    ["5 kg", "7 kg", "12 kg"],
    ["1", "2", "4", "-999"],
    ["2024-01-31", "2024-02-01", "2024-05-09"],
    ["25/1/2024", "1/2/2024", "3/4/2024"],
]
CATEGORIES = [["no", "yes"], ["5", "10"], ["3.1", "3.10", "4"], ["a", "b", "c"], ["a", "A", "b"]]
TERMS = ["a", "b", "g", "C(g)", "a:g", "a*b", "log(a)", "b^2", "C(b)", "month(a)", "id", "."]


@st.composite
def files(draw):
    n = draw(st.integers(6, 14))
    pools = {
        "a": draw(st.sampled_from(QUANTITIES)),
        "b": draw(st.sampled_from(QUANTITIES[:4])),
        "g": draw(st.sampled_from(CATEGORIES)),
        "w": ["1", "2", "3"],
        "y": draw(st.sampled_from(QUANTITIES[:2] + CATEGORIES[:2])),
    }
    random = draw(st.randoms(use_true_random=True))
    rows = [[str(i), *map(random.choice, pools.values())] for i in range(n)]
    for _ in range(draw(st.integers(0, 2))):
        random.choice(rows)[random.randrange(1, 6)] = random.choice(["", "NA", "-"])
    separator = draw(st.sampled_from(",;\t"))
    lines = [separator.join(f'"{cell}"' for cell in row) for row in [["id", *pools], *rows]]
    return draw(st.sampled_from(["", "A title\n\n"])) + "\n".join(lines) + "\n"


@st.composite
def formulas(draw):
    terms = draw(st.lists(st.sampled_from(TERMS), min_size=1, max_size=2, unique=True))
    if "." in terms:
        terms = [". - w"]
    target = draw(st.sampled_from(["y", "y", "C(y)"]))
    return f"{target} ~ {' + '.join(terms)}"


FITTING = st.fixed_dictionaries(
    {},
    optional={
        "drop_missing": st.just(True),
        "ridge": st.just(1),
        "weights": st.just("w"),
        "degree": st.just(2),
        "steps": st.just(3),
    },
)
READING = st.sampled_from([{}, {}, {}, {"decimal": "."}, {"missing": "-999"}])


def command(*words):
    """What a command prints, or None if it refuses."""
    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()),
    ):
        return None if main(list(words)) else out.getvalue()


def attempt(function):
    with contextlib.suppress(TinyregError):
        return function()
    return None


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(files(), formulas(), FITTING, READING)
def test_the_command_line_a_scan_and_a_table_give_one_model(cli, text, formula, fitting, reading):
    with open("data.csv", "w", encoding="utf-8") as file:
        file.write(text)
    flags = flags_for({**fitting, **reading})
    printed = command("fit", "data.csv", formula, *flags, "--json", "--save", "typed.json")
    scanned = attempt(lambda: fit(formula, scan_csv("data.csv", **reading), **fitting))
    models = {"scanned.json": scanned}
    marked = re.findall(r"C\((\w)\)", formula)
    if table := attempt(lambda: read_csv("data.csv", categories=marked, **reading)):
        models["read.json"] = attempt(lambda: fit(formula, table, **fitting))
    event(f"fitted: {printed is not None}, read whole: {bool(table)}")
    if printed is None:
        assert not any(models.values())
        return
    predicted = command("predict", "typed.json", "data.csv", "--drop-missing")
    for path, model in models.items():
        assert model == load("typed.json")
        assert model.design.conventions == load("typed.json").design.conventions
        assert list(model.notes) == json.loads(printed)["notes"]
        save(model, path)
        assert command("predict", path, "data.csv", "--drop-missing") == predicted
    values = attempt(lambda: scanned.predict(scan_csv("data.csv")))
    if values:
        _, *rows = csv.reader(predicted.splitlines(), delimiter=predicted[len("id")])
        assert [row[-1].replace(",", ".") for row in rows] == list(map(str, values))


def test_the_command_line_imports_only_what_any_user_can():
    public = {
        "": {*tinyreg.__all__, "__version__"},
        "io": set(tinyreg.io.__all__),
        "errors": {"TinyregError", "printable"},
        "inputs.names": {"in_formula"},  # which only adds backticks
        "io.csv.writing": {"write_rows"},
    }
    imported = [
        (node.module or "", alias.name)
        for path in (ROOT / "tinyreg" / "cli").glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.level == 2
        for alias in node.names
    ]
    assert ("", "fit") in imported
    assert [(where, name) for where, name in imported if name not in public.get(where, ())] == []
