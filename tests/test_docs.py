"""The manual's commands print what it shows, its links lead somewhere, and it omits no name."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tinyreg
import tinyreg.io
from tinyreg.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted([*ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/*.md")])]
TEXTS = {page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8") for page in PAGES}


@pytest.mark.parametrize("page", [page for page in TEXTS if "```console" in TEXTS[page]])
def test_a_command_prints_what_the_page_shows(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for command, shown in re.findall(r"```console\n\$ (.*?)\n(.*?)```", TEXTS[page], re.DOTALL):
        _, *arguments = shlex.split(command)
        printed = subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, text=True)
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", TEXTS)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", TEXTS[page])
    assert [target for target in targets if not ((ROOT / page).parent / target).exists()] == []


def test_each_law_that_the_table_of_refinements_names_is_a_test():
    laws = re.findall(r"`(test_\w+)`", TEXTS["docs/refinements.md"])
    tests = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/**/test_*.py"))
    assert laws and [law for law in laws if f"def {law}(" not in tests] == []


def test_the_reference_has_every_public_name():
    names = [*tinyreg.__all__, *tinyreg.io.__all__]
    assert [name for name in names if f"`{name}" not in TEXTS["docs/reference.md"]] == []


def test_every_flag_is_described(capsys):
    for command in ([], ["fit"], ["predict"]):
        with pytest.raises(SystemExit):
            main([*command, "--help"])
    flags = set(re.findall(r" (--[a-z-]+)", capsys.readouterr().out)) - {"--help"}
    assert flags == set(re.findall(r"[ `](--[a-z][a-z-]+)", TEXTS["docs/command-line.md"]))
