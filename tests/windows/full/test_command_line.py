"""The command line, and its advice pasted into cmd.exe. The answers are worked by hand."""

import json
import re

import pytest

from tests.tables import ROOT


def test_the_readme_fits_a_file(cmd):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    arguments, equation = re.search(r"\$ python3 (.*)\n(.*)\.\.\.\n", readme).groups()
    assert cmd(f"py {arguments}").startswith(equation)


def test_a_saved_model_predicts_from_a_pipe(cmd, checkout):
    (checkout / "Łódź 1.csv").write_text("x,y\n1,2\n2,4\n3,6\n")
    cmd('tinyreg fit "Łódź 1.csv" "y ~ x" --save "my model.json"')
    output = cmd('echo 10 | tinyreg predict "my model.json" -')
    assert output.splitlines()[-1] == "10,20.0"


@pytest.fixture
def following(cmd, checkout):
    """Fits rows that are refused, and then again with the advice that matches a pattern."""

    def follow(rows, advice):
        (checkout / "my data.csv").write_text(rows.replace(" / ", "\n") + "\n")
        command = 'tinyreg fit "my data.csv" "y ~ x" --json'
        flags = re.search(advice, cmd(command, status=2))[1]
        return json.loads(cmd(f"{command} {flags}"))

    return follow


@pytest.mark.parametrize("cell", ["not known", "$`a`", "R&D", "<5", "n^a", '5" wide'])
def test_the_advice_to_drop_a_cell(following, cell):
    rows = f"x,y / 1,3 / {cell},9 / 2,5 / 3,7"
    fit = following(rows, "pass (--missing .* --drop-missing)")
    assert (fit["intercept"], fit["coefficients"]) == (1, {"x": 2})


def test_the_advice_that_nothing_is_missing(following):
    fit = following("x,y / NA,1 / EU,3 / NA,2", 'pass (--missing "") if it is a category')
    assert (fit["intercept"], fit["coefficients"]) == (3, {"x=NA": -1.5})


def test_the_advice_on_dates_keeps_its_percent_signs(following):
    """y rises by 2 a day, and 1 March 2020 is 29 days after 1 February."""
    rows = "x,y / 01/02/2020,1 / 02/02/2020,3 / 01/03/2020,59"
    fit = following(rows, "[Pp]ass (--dates %d/%m/%Y)")
    assert list(fit["coefficients"].values()) == [2]
