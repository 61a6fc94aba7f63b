"""However pip installs tinyreg, it brings nothing else, and works away from the checkout."""

import json
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from .programs import SMOKE, new_venv, require, run


@pytest.fixture
def sdist(checkout, tmp_path):
    require(sys.executable, "-m", "build")
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, checkout, cwd=tmp_path)
    [path] = tmp_path.glob("*.tar.gz")
    return path


@pytest.fixture
def git_url(checkout, tmp_path):
    """A repository of the files as they are now, committed or not."""
    require("git")
    built = shutil.ignore_patterns("*.egg-info", "build", "dist")
    repository = shutil.copytree(checkout, tmp_path / "repository", ignore=built)
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Add everything"]):
        run("git", *author, *command, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", ["checkout", "wheel", "sdist", "git_url"])
def test_an_install_in_a_clean_venv(source, request, checkout, bits, tmp_path):
    source = request.getfixturevalue(source)
    programs = new_venv(tmp_path / "venv")
    python = programs / "python"
    run(python, "-m", "pip", "install", source, cwd=tmp_path)
    installed = json.loads(run(python, "-m", "pip", "list", "--format=json", cwd=tmp_path))
    assert {package["name"] for package in installed} - {"pip", "setuptools"} == {"tinyreg"}

    report = json.loads(run(python, SMOKE, cwd=tmp_path))
    package = Path(report["tinyreg"]).parent
    assert tmp_path / "venv" in package.parents
    assert (package / "py.typed").is_file()
    assert report["bits"] == bits

    (tmp_path / "line.csv").write_text("x,y\n1,3\n2,5\n3,7\n", encoding="utf-8")
    for command in ([programs / "tinyreg"], [python, "-m", "tinyreg"]):
        assert "y = 1 + 2*x" in run(*command, "fit", "line.csv", "--target", "y", cwd=tmp_path)


def files_in(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in paths if "__pycache__" not in path.parts}


def test_the_sdist_holds_the_whole_project_and_its_tests_pass(sdist, checkout, tmp_path):
    run(sys.executable, "-m", "tarfile", "--extract", sdist, "unpacked", cwd=tmp_path)
    [unpacked] = (tmp_path / "unpacked").iterdir()
    for folder in ("data", "docs", "examples", "tests", "tinyreg"):
        assert files_in(unpacked / folder) == files_in(checkout / folder)
    assert " passed" in run(sys.executable, "-m", "pytest", cwd=unpacked)


def test_the_wheel_holds_only_the_package_and_its_metadata(wheel):
    with zipfile.ZipFile(wheel) as archive:
        folders = {name.partition("/")[0] for name in archive.namelist()}
        [info] = folders - {"tinyreg"}
        assert b"Classifier: Typing :: Typed" in archive.read(f"{info}/METADATA")
