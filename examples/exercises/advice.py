"""What a learner is told of a stage that fails: the law, their call, their line and a hint."""

from __future__ import annotations

import ast
import re
import textwrap
from pathlib import Path

from . import report
from .channel import own_line
from .results import THE_FILE, Result
from .source import functions_in
from .stages import NAMED, Stage

NO_RETURN = re.compile(r"got: +None\b(?!.*\n *expected: +None)")
# Slips of Python, by their signs in the report, or in the syntax tree of the learner's function.
SLIPS = {
    r"NoneType": "Something is None: is a return missing? shuffle and append return None too.",
    r"\*: 'Matrix' and 'Matrix'|non-int of type 'Matrix'": "A matrix product is @, and not *.",
    r"[-+/]=?: .*'Matrix'|\*=?: (?!'Matrix' and 'M).*'Matrix'": "Add or scale a Matrix row by row.",
    r"'tuple' object does not support item": "A tuple cannot be changed. Copy it, with list(...).",
    r"for [-*/].*: .*'list'|non-int of type '(?!Matrix)": "On lists, use subtract and scale.",
    r"'Matrix' object is not (sub|iter)|'Matrix' has no len": "The rows of A are in A.rows.",
    r"NameError|No module named": "Is a name misspelt? Or import it: from .vectors import dot",
    r"op=BitXor": "In Python a power is x**2. x ^ 2 is something else.",
    r"op=FloorDiv": "// rounds down to a whole number. To divide, use /.",
}


def explained(folder: Path, name: str, failure: Result) -> str:
    stage, details = NAMED[name], report.details(failure, depth=4)
    if failure.law == THE_FILE:
        what = "Your textbook" if failure.name == THE_FILE else f"{stage.file}, for stage {name},"
        return "\n".join([f"{what} cannot be imported.", *details, *_hints(details, [], "")])
    place = f"Stage {stage.number}, {stage.name},"
    if failure.status == "not written":
        blank = [line for line in details if "your code:" in line]
        task = f"Write {', '.join(stage.functions)}, in {folder / stage.file}. {stage.task()}"
        if not (folder / stage.file).exists():
            task = f"There is no {stage.file}. Run start on this folder: it adds what is missing."
        return "\n".join([f"{place} is not written.", *blank[-1:], _wrapped(task)])
    if failure.law not in stage.laws() and failure.law and stage.serves:
        stage = NAMED[stage.serves]  # it has no helpers, so it was judged by what they serve
    law = failure.law.removeprefix("test_").replace("_", " ")
    verb = "did not finish" if failure.status == "timed out" else "breaks a law"
    functions = _own_functions(folder / stage.file, stage, "".join(details[:1]))
    if not any("your code:" in line for line in details):
        details += [f"    {_last_line(folder / stage.file, function)}" for function in functions]
    hints = _hints(details, functions, stage.laws().get(failure.law, stage.task()))
    if not law:
        return "\n".join([f"{place} fails an example.", *details, *hints])
    return "\n".join([f"{place} {verb}: {law}.", *map(_readable, details), *hints])


def _hints(details: list[str], functions: list[ast.FunctionDef], usual: str) -> list[str]:
    """Any slips of Python, and then the usual hint, which is about the mathematics."""
    signs = "\n".join([*details, *map(ast.dump, functions)])
    if NO_RETURN.search(signs):
        return ["Hint: Your function returned None. Is a return missing?"]
    slips = [hint for sign, hint in SLIPS.items() if re.search(sign, signs)]
    return [_wrapped(f"Hint: {hint}") for hint in [*slips, usual] if hint]


def _own_functions(file: Path, stage: Stage, call: str) -> list[ast.FunctionDef]:
    """The learner's function that this call names, or else all of the stage's."""
    called = [name for name in stage.functions if f" {name}(" in call]
    wanted = [name.rpartition(".")[2] for name in called or stage.functions]
    tree = ast.parse(file.read_bytes() if file.is_file() else "")
    return [function for function in functions_in(tree) if function.name in wanted]


def _last_line(file: Path, function: ast.FunctionDef) -> str:
    """A wrong answer has no traceback, so show where the function ends."""
    last = function.body[-1]
    number = last.lineno if hasattr(last, "value") else last.end_lineno or last.lineno
    text = file.read_bytes().splitlines()[number - 1].decode(errors="replace")
    return own_line(file, number, text)


def _readable(line: str) -> str:
    """Fraction(2, 3) as 2/3."""
    line = re.sub(r"Fraction\((-?\d+), 1\)", r"\1", line)
    return re.sub(r"Fraction\((-?\d+), (\d+)\)", r"\1/\2", line)


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 96, break_long_words=False, break_on_hyphens=False)
