"""Which method the fit command uses, and what each method cannot do.

             by default           given a rate or steps
numbers      normal               descent
two classes  logistic             softmax
more         softmax              softmax
"""

from __future__ import annotations

from argparse import Namespace

from ..errors import DataError
from ..inputs.formulas.expressions import is_category, name_of
from ..inputs.identifiers import is_identifier
from ..io.csv.cells import NUMBER, form_of
from ..io.csv.table import Table
from ..models.formula import require_fittable
from ..models.methods import Method
from ..numerics.moments import MAX_COLUMNS, require_narrow
from .shorthand import formula_of
from .source import Source
from .terminal import Progress

FEW_VALUES = 10  # a target with no more whole numbers than this may well hold classes


def method_for(source: Source, options: Namespace, progress: Progress) -> Method:
    """The method that was asked for, or else the one that the target and the flags call for."""
    name = options.method or _usual_method(source, options)
    on_step = progress.on_step if progress.visible else None
    method = Method(
        name,
        source.design.formula.intercept,
        (),
        options.ridge,
        options.learning_rate,
        options.steps,
        on_step,
    )
    target = name_of(source.design.formula.target)
    if _descends(options) and name in ("normal", "logistic"):
        other = "softmax" if method.classifies else "descent"
        raise DataError(f"--learning-rate and --steps are for descent. Use --method {other}.")
    if source.classes and not method.classifies:
        raise DataError(f"the target {target!r} holds categories. Leave out --method.")
    if options.robust and (name != "normal" or method.penalty):
        raise DataError("--robust is for --method normal with no --ridge. Leave it out.")
    if options.residuals and method.classifies:
        raise DataError("--residuals is for a line. For classes, use --plot.")
    require_fittable(source.design, method)
    if not options.method and not source.classes and _might_be_classes(source):
        source.notes.append(
            f"Fitted {target!r} as a quantity. If its few values are classes, "
            "pass --method logistic (for two) or --method softmax."
        )
    return method


def refuse_wide(table: Table, options: Namespace) -> None:
    """Refuse too many columns from the first row alone, since a wide file is slow to survey."""
    if len(table.names) <= MAX_COLUMNS:
        return
    cells = table.first_row()
    numbers = {name for name in cells if form_of(cells[name]).kind == NUMBER}

    def is_surely_a_feature(name: str) -> bool:
        return name in numbers and not is_identifier(name, [1], cells)

    formula = formula_of(options, table, is_surely_a_feature)
    target = formula.target
    is_quantity = target in numbers or (target not in cells and not is_category(target))
    normal_by_default = not options.method and is_quantity and not _descends(options)
    if options.method in ("normal", "logistic") or normal_by_default:
        require_narrow(len(formula.terms), logistic=options.method == "logistic")


def _descends(options: Namespace) -> bool:
    return options.learning_rate is not None or options.steps is not None


def _usual_method(source: Source, options: Namespace) -> str:
    if not source.classes:
        return "descent" if _descends(options) else "normal"
    plain = options.ridge is None and not _descends(options)
    narrow = len(source.design.names) <= MAX_COLUMNS
    return "logistic" if len(source.classes) == 2 and plain and narrow else "softmax"


def _might_be_classes(source: Source) -> bool:
    """Is the target a few whole numbers, of which some repeat?"""
    column = source.table.columns.get(source.design.formula.target)
    if column is None or not 1 < len(column.values) <= FEW_VALUES:
        return False
    whole = all(value.lstrip("-").isdecimal() for value in column.values)
    return whole and len(column.values) < column.count(NUMBER)
