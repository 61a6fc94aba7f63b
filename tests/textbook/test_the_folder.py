"""The textbook can be read in one sitting, and carried away."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tinyreg import textbook

FOLDER = Path(textbook.__file__).parent
PART_TWO = ["features", "stochastic", "ridge", "validation", "inference", "logistic"]
PROGRAM = """
import sys
from copied import Matrix, gradient_descent, leverages, normal_equation, softmax_regression
X, y = Matrix([[1], [2], [3]]), [2, 4, 6]
print(normal_equation(X, y), round(gradient_descent(X, y, 0.05, 100)[0], 9))
print(softmax_regression(Matrix([[-1], [1]]), [0, 1], 1, 1), "tinyreg" in sys.modules)
print(leverages(Matrix([[1], [1]])))
"""


def lines_of_code(source):
    """How many lines are not blank, comments or docstrings."""
    lines = enumerate(map(str.strip, source.splitlines()), 1)
    code = {number for number, line in lines if line and not line.startswith("#")}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            code -= set(range(node.lineno, node.end_lineno + 1))
    return len(code)


def source(name):
    return (FOLDER / f"{name}.py").read_text(encoding="utf-8")


def test_part_one_has_under_200_lines_of_code_and_the_whole_under_330():
    sizes = {file.stem: lines_of_code(source(file.stem)) for file in FOLDER.glob("*.py")}
    assert 0 < sum(size for name, size in sizes.items() if name not in PART_TWO) < 200
    assert sum(sizes.values()) < 330


@pytest.mark.parametrize("name", PART_TWO)
def test_part_two_needs_only_lists_loops_and_comprehensions(name):
    nodes = list(ast.walk(ast.parse(source(name))))
    harder = (ast.GeneratorExp, ast.Yield, ast.YieldFrom, ast.Starred, ast.Lambda)
    assert not any(isinstance(node, harder) for node in nodes)
    assert "map" not in [node.id for node in nodes if isinstance(node, ast.Name)]
    assert "key" not in [node.arg for node in nodes if isinstance(node, ast.keyword)]


def test_it_runs_alone_under_another_name(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "copied")
    command = [sys.executable, "-E", "-S", "-c", PROGRAM]  # nothing installed can be imported
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert printed.splitlines() == ["[2.0] 2.0", "[[-0.5], [0.5]] False", "[0.5, 0.5]"]
