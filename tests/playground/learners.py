"""Learners' textbooks: copies of ours, with something wrong in them."""

import ast
import shutil
import textwrap

from examples.playground.textbooks import OURS

from .asking import REQUESTS, ask

BLANK = "raise NotImplementedError"


def copy_of_ours(folder):
    return shutil.copytree(OURS, folder, ignore=shutil.ignore_patterns("__pycache__"))


def rewrite(folder, file, function, statement):
    """Start a function with this statement, in a fresh copy of our file. Return its line number."""
    shutil.copy(OURS / file, folder)
    return _put(folder / file, function, statement, keep_body=True)


def write(folder, file, function, body):
    """Give a function in the learner's file this body. Return the number of its first line."""
    return _put(folder / file, function, body, keep_body=False)


def _put(path, function, code, keep_body):
    source = path.read_text(encoding="utf-8")
    [node] = [n for n in ast.walk(ast.parse(source)) if getattr(n, "name", None) == function]
    docstring = node.body[0]
    start = docstring.end_lineno
    lines = source.split("\n")
    new = textwrap.indent(textwrap.dedent(code).strip(), " " * docstring.col_offset)
    lines[start : start if keep_body else node.end_lineno] = [new]
    path.write_text("\n".join(lines), encoding="utf-8")
    return start + 1


def failing(folder):
    """The views that report a problem."""
    return {view for view in REQUESTS if "problem" in ask(view, folder)}
