"""Imports run one way, hide in no function, and lead only to the standard library."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from tests.tables import ROOT

# A part may import from its own layer and from those before it.
LAYERS = [
    {"textbook"},
    {"errors"},
    {"inputs"},
    {"numerics"},
    {"matrix", "explain"},
    {"loss", "loop"},
    {"stats"},
    {"models"},
    {"__init__"},
    {"io"},
    {"cli", "estimators", "testing", "__main__"},
]
OUTER = {"io", "cli", "estimators", "testing"}
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in sorted((ROOT / "tinyreg").rglob("*.py"))
}


def imports_in(nodes):
    return [node for node in nodes if isinstance(node, (ast.Import, ast.ImportFrom))]


def tree_of(module):
    return ast.parse(FILES[module].read_text(encoding="utf-8"))


def imported_by(module):
    """The modules of tinyreg that one of them imports."""
    found = set()
    for node in imports_in(ast.walk(tree_of(module))):
        if getattr(node, "level", 0):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            for alias in node.names:
                meanings = [f"{base}.{alias.name}", f"{base}.{alias.name}.__init__"]
                found.add(next(m for m in [*meanings, base, f"{base}.__init__"] if m in FILES))
    return found


def layer_of(module):
    return next(i for i, parts in enumerate(LAYERS) if module.split(".")[1] in parts)


def loaded_by(code):
    """The modules that some code loads, in a Python that cannot see any installed package."""
    command = [sys.executable, "-E", "-S", "-c", f"{code}; import sys; print(*sys.modules)"]
    return set(subprocess.check_output(command, cwd=ROOT, text=True).split())


def test_no_module_imports_from_a_later_layer():
    pairs = [(module, other) for module in FILES for other in imported_by(module)]
    assert ("tinyreg.matrix", "tinyreg.textbook.__init__") in pairs
    assert [pair for pair in pairs if layer_of(pair[0]) < layer_of(pair[1])] == []


def test_there_is_no_cycle():
    order = TopologicalSorter({module: imported_by(module) for module in FILES}).static_order()
    assert set(order) == set(FILES)


@pytest.mark.parametrize("module", FILES)
def test_every_import_stands_at_the_top_and_names_its_module_relatively(module):
    tree = tree_of(module)
    assert imports_in(ast.walk(tree)) == imports_in(tree.body)
    assert not any("tinyreg" in ast.unparse(node) for node in imports_in(tree.body))


def test_at_most_ten_files_stand_at_the_top():
    assert sum(path.is_file() for path in (ROOT / "tinyreg").iterdir()) <= 10


def test_importing_tinyreg_and_fitting_loads_none_of_the_outer_modules():
    loaded = loaded_by("import tinyreg; tinyreg.normal_equation([1, 2, 4], [1, 3, 4]).summary()")
    assert "tinyreg.stats.tails" in loaded
    assert not loaded & {f"tinyreg.{name}" for name in OUTER}


def test_the_estimators_and_the_command_line_need_nothing_installed():
    assert {"tinyreg.estimators", "tinyreg.cli"} <= loaded_by(
        "import tinyreg.estimators, tinyreg.cli"
    )
