"""The command: what it writes, what it leaves alone, and what it says when it cannot go on."""

import json
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from examples.course.__main__ import TOOLS, main
from examples.course.export import ARCHIVE
from examples.exercises.bugs import LEVELS
from tests.lessons import LESSONS
from tests.runtimes.programs import ROOT


def refusal(folder, pyodide):
    with pytest.raises(SystemExit) as stop:
        main([str(folder), "--pyodide", str(pyodide)])
    return stop.value.code


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_there_is_a_notebook_for_each_lesson_and_a_file_for_each_level(site):
    files = site / "jupyter/files"
    assert sorted(path.stem for path in files.glob("lessons/*")) == LESSONS
    assert sorted(path.stem for path in files.glob("levels/*")) == sorted(LEVELS)
    assert 'grade("warmup")' in (files / "levels/warmup.py").read_text(encoding="utf-8")


def test_the_files_hold_no_solution_and_no_list_of_bugs(site):
    paths = [path.relative_to(site).as_posix() for path in site.glob("jupyter/files/**/*")]
    assert not [path for path in paths if re.search("solutions|bugs", path)]
    with ZipFile(site / ARCHIVE) as archive:
        assert not [name for name in archive.namelist() if "solutions" in name]


def test_every_link_among_the_files_leads_to_a_file(site):
    pages = [*site.glob("jupyter/files/**/*.ipynb"), *site.glob("jupyter/files/**/*.md")]
    links = [
        page.parent / target
        for page in pages
        for target in re.findall(r"\]\((?!http)([\w./-]+)[#)]", page.read_text(encoding="utf-8"))
    ]
    assert len(links) > len(LESSONS)
    assert [link for link in links if not link.exists()] == []


def test_there_is_one_copy_of_pyodide(site):
    assert len(list(site.rglob("pyodide*.wasm"))) == 1


def test_a_folder_that_is_not_its_own_is_left_alone(tmp_path, pyodide):
    (tmp_path / "index.html").write_text("The school's own page")
    before = contents(tmp_path)
    assert "holds other files" in refusal(tmp_path, pyodide)
    assert "index.html" in refusal(tmp_path / "index.html", pyodide)
    assert contents(tmp_path) == before


def test_a_failed_download_leaves_an_earlier_export_as_it_was(site, pyodide, tmp_path, monkeypatch):
    earlier = shutil.copytree(site, tmp_path / "course")
    before = contents(earlier)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert "pip failed, so nothing was written" in refusal(earlier, pyodide)
    assert contents(earlier) == before


@pytest.mark.parametrize("package", [None, {"name": "pyodide", "version": "0.29.0"}])
def test_a_missing_or_wrong_pyodide_is_told_what_to_install(tmp_path, package):
    if package:
        (tmp_path / "package.json").write_text(json.dumps(package))
    assert re.search(r"npm install .*pyodide@\d", refusal(tmp_path / "course", tmp_path))
    assert not (tmp_path / "course").exists()


def test_a_python_without_the_tools_is_told_what_to_install(tmp_path, pyodide):
    command = [sys.executable, "-S", "-m", "examples.course", tmp_path, "--pyodide", pyodide]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1
    [sentence] = done.stderr.splitlines()
    assert 'pip install -e ".[course]"' in sentence


def test_a_kernel_for_another_pyodide_is_told_what_to_install(tmp_path, pyodide, monkeypatch):
    monkeypatch.setitem(TOOLS, "jupyterlite-pyodide-kernel", "0.7.0")
    assert "lacks jupyterlite-pyodide-kernel 0.7.0" in refusal(tmp_path, pyodide)
