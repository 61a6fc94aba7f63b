"""Turning a stage's result into a verdict: the law, the learner's line, and a hint."""

from __future__ import annotations

import ast
import re
from contextlib import suppress
from pathlib import Path

from .report import TOO_SLOW, to_run
from .results import THE_FILE, Place, Result
from .source import find_function, sources
from .stages import NAMED, Stage
from .verdicts import Verdict

NO_RETURN = "Your function returned None. Is a return missing?"
# Slips of Python, by their signs in the error, or in the syntax tree of the learner's function.
SLIPS = {
    r"NoneType": "Something is None: is a return missing? shuffle and append return None too.",
    r"\*: 'Matrix' and 'Matrix'|non-int of type 'Matrix'": "A matrix product is @, and not *.",
    r"for @=?: '(?!Matrix)": "A Matrix goes on the left of @: A @ v. For two vectors, use dot.",
    r"[-+/]=?: .*'Matrix'|\*=?: (?!'Matrix' and 'M).*'Matrix'": "Add or scale a Matrix row by row.",
    r"'tuple' object does not support item": "A tuple cannot be changed. Copy it, with list(...).",
    r"for [-*/].*: .*'list'|non-int of type '(?!Matrix)": "On lists, use subtract and scale.",
    r"'Matrix' object is not (sub|iter)|'Matrix' has no len": "The rows of A are in A.rows.",
    r"NameError|No module named": "Is a name misspelt? Or import it: from .vectors import dot",
    r"RecursionError": "A function calls itself without end, perhaps by way of another function.",
    r"'log(10|2)'": "Every log here is the natural log, with base e. That is math.log(x).",
    r"op=BitXor": "In Python a power is x**2. x ^ 2 is something else.",
    r"op=FloorDiv": "// rounds down to a whole number. To divide, use /.",
}


def verdict_on(folder: Path, result: Result) -> Verdict:
    """The verdict on a stage, or on the whole folder."""
    if result.status == "passed" or result.status == "waiting":
        return Verdict(result.name, result.status)
    if THE_FILE in (result.name, result.law):
        return _not_imported(result)
    stage = NAMED[result.name]
    if result.status == "not written":
        return _not_written(folder, stage, result)
    return _failed(folder, stage, result)


def _not_imported(result: Result) -> Verdict:
    stage = NAMED.get(result.name)
    what = f"{stage.file}, for stage {stage.name}," if stage else "Your textbook"
    verdict = Verdict(stage.name if stage else "", "failed", f"{what} cannot be imported.")
    error = "\n".join(result.details)
    verdict = verdict._replace(error=error, hint="\n".join(_slips(result)))
    if syntax := re.match(r"(.+) has a syntax error on line (\d+)", error):
        return verdict._replace(file=syntax[1], line=int(syntax[2]))
    return _placed(verdict, list(result.places), list(result.places))


def _not_written(folder: Path, stage: Stage, result: Result) -> Verdict:
    task = f"Write {', '.join(stage.functions)}, in {folder / stage.file}. {stage.task()}"
    if not (folder / stage.file).exists():
        task = f"There is no {stage.file}. Run start, which adds it:{to_run('start', folder)}"
    title = f"Stage {stage.number}, {stage.name}, is not written."
    verdict = Verdict(stage.name, "not written", title, result.function, stage.file, hint=task)
    _, ending = _definition(folder, stage, result.function)
    return _placed(verdict, ending, ending)


def _failed(folder: Path, stage: Stage, result: Result) -> Verdict:
    function = _at_fault(stage, result)
    definition, ending = _definition(folder, stage, function)
    written = _readable if result.law else str  # an example is shown as stages.md has it
    verdict = Verdict(
        stage.name,
        "failed",
        _title(stage, result),
        function,
        stage.file,
        call=written(result.call),
        got=written(result.got),
        expected=written(result.expected),
        error="\n".join(result.details),
        hint="\n".join(_hints(stage, result, definition)),
    )
    inside = [place for place in result.places if place.function == function.rpartition(".")[2]]
    return _placed(verdict, list(result.places) or ending, inside or ending)


def _title(stage: Stage, result: Result) -> str:
    law = result.law.removeprefix("test_").replace("_", " ")
    what = "breaks a law" if law else "fails an example"
    if result.status == "timed out":
        what = "did not finish"
    return f"Stage {stage.number}, {stage.name}, {what}" + (f": {law}." if law else ".")


def _at_fault(stage: Stage, result: Result) -> str:
    """The function that gave a wrong answer, or else the stage's innermost one that was running."""
    named = {function.rpartition(".")[2]: function for function in stage.functions}
    running = [named[place.function] for place in result.places if place.function in named]
    if running and not result.got:
        return running[-1]
    return result.function or stage.functions[-1]


def _placed(verdict: Verdict, trace: list[Place], marked: list[Place]) -> Verdict:
    """The verdict with a trace, and with the file and the line of the last marked place."""
    verdict = verdict._replace(trace=tuple(dict.fromkeys(map(str, trace))))  # recursion repeats
    return verdict._replace(file=marked[-1].file, line=marked[-1].line) if marked else verdict


def _hints(stage: Stage, result: Result, definition: str) -> list[str]:
    """Any slips of Python, and then the usual hint, which is about the mathematics."""
    if result.got == "None" and result.expected and not result.expected.startswith("None"):
        return [NO_RETURN]
    return [*_slips(result, definition), stage.laws()[result.law] if result.law else stage.task()]


def _slips(result: Result, definition: str = "") -> list[str]:
    signs = "\n".join([*result.details, definition])
    hints = [TOO_SLOW] if result.status == "timed out" else []
    return hints + [hint for sign, hint in SLIPS.items() if re.search(sign, signs)]


def _definition(folder: Path, stage: Stage, name: str) -> tuple[str, list[Place]]:
    """A function's syntax tree as text, and its last line: a wrong answer has no traceback."""
    for file in [folder / stage.file, *sources(folder)]:
        with suppress(LookupError, OSError, SyntaxError, ValueError):
            source = file.read_bytes()
            function = find_function(ast.parse(source), name)
            last = function.body[-1]
            line = last.lineno if hasattr(last, "value") else last.end_lineno or last.lineno
            text = source.splitlines()[line - 1].decode(errors="replace").strip()
            return ast.dump(function), [Place(file.name, line, function.name, text)]
    return "", []


def _readable(text: str) -> str:
    """Fraction(2, 3) as 2/3."""
    text = re.sub(r"Fraction\((-?\d+), 1\)", r"\1", text)
    return re.sub(r"Fraction\((-?\d+), (\d+)\)", r"\1/\2", text)
