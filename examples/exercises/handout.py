"""An assignment that stands alone: the blanks, the laws and a page of instructions."""

from __future__ import annotations

from pathlib import Path

from .blanks import require_empty, write_blanks
from .source import ROOT
from .stages import LAWS, STAGES

# Where the laws find each thing in a handout. The order matters.
IMPORTS = {
    "from tinyreg import textbook": "import textbook",
    "from tinyreg.textbook": "from textbook",
    "from tinyreg": "from laws",
    "from .textbook": "from textbook",
    "from tests.textbook": "from laws",
}
MATRIX = '''\
"""What testing.py needs of a matrix. The arithmetic is your own."""

import textbook


class Matrix(textbook.Matrix):
    def __iter__(self):
        return iter(self.rows)

    def __matmul__(self, B):
        return (textbook.Matrix(self.rows) @ textbook.Matrix(B.rows)).rows
'''
# The last two options let an endless loop be reported as the process ends.
OPTIONS = """\
[pytest]
testpaths = laws
addopts = --exitfirst --tb=short --capture=sys -p no:faulthandler
"""
PLUGIN = ("handout_plugin.py", "imports.py", "watchdog.py")


def write_handout(folder: Path) -> None:
    require_empty(folder)
    write_blanks(folder / "textbook")
    (folder / "laws").mkdir()
    page = Path(__file__).with_name("handout.md").read_text(encoding="utf-8")
    page += "".join(f"| {s.number} | {s.file} | `{'`, `'.join(s.functions)}` |\n" for s in STAGES)
    texts = {"README.md": page, "pytest.ini": OPTIONS, "laws/matrix.py": MATRIX}
    shared = [LAWS / "__init__.py", LAWS / "strategies.py", LAWS.parent / "conftest.py"]
    shared += [ROOT / "tinyreg" / "testing.py", *map(Path(__file__).with_name, PLUGIN)]
    for file in [*shared, *(stage.law_file for stage in STAGES)]:
        text = file.read_text(encoding="utf-8")
        for old, new in IMPORTS.items():
            text = text.replace(old, new)
        texts[f"laws/{file.name}"] = text
    texts["laws/conftest.py"] += "\nfrom .handout_plugin import pytest_configure\n"
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
