"""What a learner's textbook may import."""

import sys

import pytest

from examples.exercises.imports import only_the_standard_library, standard_library


def run(code, module="textbook.vectors"):
    with only_the_standard_library():
        exec(code, {"__name__": module})


@pytest.mark.parametrize("name", ["tinyreg", "pytest", "numpy", "tinyreg.textbook"])
@pytest.mark.parametrize(
    "code",
    [
        "import {}",
        "from {} import *",
        "__import__('{}')",
        "from importlib import import_module; import_module('{}')",
        "import importlib.util; importlib.util.find_spec('{}')",
    ],
)
def test_any_other_package_is_refused_whether_it_is_installed_or_not(code, name):
    with pytest.raises(ImportError, match=f"{name} is not allowed"):
        run(code.format(name))


def test_the_rule_binds_the_textbook_alone_and_allows_the_standard_library():
    run("import pytest", module="laws.test_01_dot")
    run("from __future__ import annotations; import os.path, fractions, statistics")
    with pytest.raises(ModuleNotFoundError, match="'textbook'"):  # allowed, though not here
        run("import textbook")


def test_python_3_9_finds_the_standard_library_by_its_folders(monkeypatch):
    monkeypatch.delattr(sys, "stdlib_module_names", raising=False)
    names = standard_library()
    assert {"math", "sys", "random", "collections", "itertools", "cmath"} <= names
    assert not {"pytest", "hypothesis", "tinyreg"} & names
