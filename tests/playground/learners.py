"""Learners' textbooks: copies of ours, with something wrong in them."""

import ast
import shutil

from examples.playground.textbooks import OURS


def copy_of_ours(folder):
    return shutil.copytree(OURS, folder, ignore=shutil.ignore_patterns("__pycache__"))


def rewrite(folder, file, function, statement):
    """Start a function of our file with this statement, and return the statement's line number."""
    source = (OURS / file).read_text(encoding="utf-8")
    [node] = [n for n in ast.walk(ast.parse(source)) if getattr(n, "name", None) == function]
    docstring = node.body[0]
    lines = source.split("\n")
    lines.insert(docstring.end_lineno, " " * docstring.col_offset + statement)
    (folder / file).write_text("\n".join(lines), encoding="utf-8")
    return docstring.end_lineno + 1
