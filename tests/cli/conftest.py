import json
from pathlib import Path

import pytest

from tinyreg.cli import main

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
