"""The textbook can be read in one sitting, and carried away."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

from tinyreg import textbook

FOLDER = Path(textbook.__file__).parent
PROGRAM = """
import sys
from lecture import Matrix, gradient_descent, normal_equation, softmax_regression
X, y = Matrix([[1], [2], [3]]), [2, 4, 6]
print(normal_equation(X, y), round(gradient_descent(X, y, 0.05, 100)[0], 9))
print(softmax_regression(Matrix([[-1], [1]]), [0, 1], 1, 1), "tinyreg" in sys.modules)
"""


def lines_of_code(source):
    """How many lines are not blank, comments or docstrings."""
    lines = enumerate(map(str.strip, source.splitlines()), 1)
    code = {number for number, line in lines if line and not line.startswith("#")}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            code -= set(range(node.lineno, node.end_lineno + 1))
    return len(code)


def test_it_has_at_most_200_lines_of_code():
    sizes = [lines_of_code(file.read_text(encoding="utf-8")) for file in FOLDER.glob("*.py")]
    assert 0 < sum(sizes) <= 200


def test_it_runs_alone_under_another_name(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "lecture")
    command = [sys.executable, "-E", "-S", "-c", PROGRAM]  # nothing installed can be imported
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert printed.splitlines() == ["[2.0] 2.0", "[[-0.5], [0.5]] False"]
