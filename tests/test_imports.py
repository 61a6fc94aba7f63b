"""Imports point one way, and lead only to the standard library."""

import ast
import subprocess
import sys

from tests.tables import ROOT

OUTER = {"io", "cli", "estimators", "testing"}


def loaded_by(code):
    """The modules that some code loads, in a Python that cannot see any installed package."""
    command = [sys.executable, "-E", "-S", "-c", f"{code}; import sys; print(*sys.modules)"]
    return set(subprocess.check_output(command, cwd=ROOT, text=True).split())


def test_importing_tinyreg_and_fitting_loads_none_of_the_outer_modules():
    loaded = loaded_by("import tinyreg; tinyreg.normal_equation([1, 2, 4], [1, 3, 4]).summary()")
    assert "tinyreg.stats.tails" in loaded
    assert not loaded & {f"tinyreg.{name}" for name in OUTER}


def test_the_estimators_need_nothing_installed():
    assert "tinyreg.estimators" in loaded_by("import tinyreg.estimators")


def test_the_mathematics_never_imports_the_outer_modules_even_inside_a_function():
    package = ROOT / "tinyreg"
    for path in [*package.glob("*.py"), *package.glob("stats/*.py")]:
        if path.stem in {*OUTER, "__main__"}:
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                words = ast.unparse(node).replace(".", " ").replace(",", " ").split()
                assert not {*OUTER, "hypothesis", "numpy"} & set(words), path.name
