import json
from pathlib import Path

import pytest

from tinyreg import TinyregError, fit
from tinyreg.cli import main
from tinyreg.io import load, read_csv, scan_csv

ROOT = Path(__file__).parents[2]


class CommandLine:
    """Runs commands in an empty folder. Given text, it first writes that to data.csv."""

    def __init__(self, capsys):
        self.capsys = capsys

    def run(self, command, text, status):
        if text is not None:
            Path("data.csv").write_text(text, encoding="utf-8")
        words = command.split() if isinstance(command, str) else command
        assert main([word.replace("IRIS", str(ROOT / "data/iris.csv")) for word in words]) == status
        return self.capsys.readouterr()

    def output(self, command, text=None):
        out, err = self.run(command, text, status=0)
        assert err == ""
        return out

    def json(self, command, text=None):
        return json.loads(self.output(f"{command} --json", text), parse_constant=pytest.fail)

    def error(self, command, text=None):
        out, err = self.run(command, text, status=2)
        assert out == ""
        return err


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return CommandLine(capsys)


def written(rows):
    Path("data.csv").write_text(rows.replace(" / ", "\n") + "\n", encoding="utf-8")


def flags_for(options):
    flags = {f"--{name.replace('_', '-')}": value for name, value in options.items()}
    return [flag if value is True else f"{flag}={value}" for flag, value in flags.items()]


@pytest.fixture(params=["command line", "scan_csv", "read_csv"])
def fitted(request, cli):
    def by_flags(formula, **options):
        if main(["fit", "data.csv", formula, *flags_for(options), "--save", "model.json"]):
            raise TinyregError(cli.capsys.readouterr().err)
        cli.capsys.readouterr()
        return load("model.json")

    def fitted(rows, formula, **options):
        written(rows)
        if request.param == "command line":
            return by_flags(formula, **options)
        reading = {name: options.pop(name) for name in ("dates", "missing") if name in options}
        read = scan_csv if request.param == "scan_csv" else read_csv
        return fit(formula, read("data.csv", **reading), **options)

    return fitted
