"""The export holds all that the page needs, and overwrites nobody's work."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from examples.playground.__main__ import main
from examples.playground.export import HERE, PYODIDE_FILES, _write_page

from ..asking import request
from ..learners import rewrite


@pytest.fixture
def export(tmp_path):
    """Export to tmp_path/site, with empty files in Pyodide's place."""
    (tmp_path / "npm").mkdir()
    for name in PYODIDE_FILES:
        (tmp_path / "npm" / name).touch()
    folders = ["--export", str(tmp_path / "site"), "--pyodide", str(tmp_path / "npm")]
    return lambda *options: main([*folders, *options])


def test_the_archive_alone_answers_with_the_latest_textbook(export, mine, tmp_path):
    export()
    rewrite(mine, "least_squares.py", "loss", "return 42")
    export("--textbook", str(mine))
    shutil.unpack_archive(tmp_path / "site" / "playground.zip", tmp_path / "alone")
    code = (
        "from examples.playground.answers import answer_json; "
        f"print(answer_json({json.dumps(request('fit'))!r}, 'textbook'))"
    )
    printed = subprocess.check_output([sys.executable, "-ES", "-c", code], cwd=tmp_path / "alone")
    assert json.loads(printed)["loss"] == 42
    assert json.loads((tmp_path / "site" / "verdict.json").read_bytes())["got"] == "42"


def test_a_change_to_any_script_changes_every_link(export, tmp_path, monkeypatch):
    def links():
        files = [*site.rglob("*.js"), site / "index.html"]
        text = "".join(file.read_text(encoding="utf-8") for file in files)
        return set(re.findall(r'"[^"\s]+\.(?:js|css)\b[^"]*"', text))

    site = tmp_path / "site"
    export()
    before = links()
    newer = shutil.copytree(HERE, tmp_path / "newer")
    (newer / "page" / "dom.js").write_text("// changed")
    monkeypatch.setattr("examples.playground.export.HERE", newer)
    _write_page(site)
    assert len(links()) == len(before) > 20 and not links() & before


def test_a_folder_of_other_work_is_left_alone(export, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="holds other files"):
        export()
    assert [path.read_text() for path in (tmp_path / "site").iterdir()] == ["mine"]


def test_without_pyodide_nothing_is_written(export, tmp_path):
    (tmp_path / "npm" / "pyodide.asm.wasm").unlink()
    with pytest.raises(SystemExit, match="npm install pyodide"):
        export()
    assert not (tmp_path / "site").exists()
