"""Lesson 0 runs on MicroPython, without the lines that docs/anywhere.md says to delete."""

from .programs import ROOT, require, run
from .recipes import block


def test_the_one_page_version_on_micropython(tmp_path):
    require("micropython")
    deleted = block("On MicroPython", "text").splitlines()
    lines = (ROOT / "examples" / "00_the_whole_idea.py").read_text(encoding="utf-8").splitlines()
    page = "\n".join(line for line in lines if line not in deleted)
    (tmp_path / "page.py").write_text(page, encoding="utf-8")
    assert run("micropython", "page.py", cwd=tmp_path) == block("One page to paste", "text")
