"""`fit`, the one path from any data to a model. The command line uses it too.

    lists, frames, files ─> blocks of raw columns ─ Design ─> Samples ─ Method ─> model

    inputs/sources.py, io/csv/   a source gives raw columns, with None for a missing value
    inputs/reading.py            rows with a missing value are dropped, or refused
    inputs/formulas/learning.py  the Design is learned: which columns, their levels, their dates
    inputs/formulas/design.py    it turns each block into Samples
    models/methods.py            a Method fits those

>>> data = {"x": [1, 2, 3, 4], "size": ["S", "L", "L", "S"], "y": [11, 4, 9, 26]}
>>> model = fit("y ~ x^2 + size", data)
>>> print(model, *model.notes, sep="\\n")
y = 1*x^2 + 10*size=S
The levels of 'size' are measured from 'L'.
>>> model.predict({"x": [5], "size": ["L"]})
[25.0]
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..errors import PASS_RIDGE, DataError, SingularMatrixError, TinyregError, list_some
from ..inputs.blocks import Block
from ..inputs.formulas.choosing import are_whole, choose
from ..inputs.formulas.expressions import name_of
from ..inputs.formulas.learning import Learned, learn
from ..inputs.kinds import NUMBERS, has_few_values
from ..inputs.samples import Data, Samples, as_one
from ..inputs.sources import Source, source_of
from ..loop import OnStep
from ..numerics.moments import MAX_COLUMNS, require_narrow
from ..stats.metrics import count_confusions, share_right
from ..textbook.vectors import Number
from .base import Training
from .descent import require_room
from .linear import LinearModel, fitted_r2
from .logistic import are_counts
from .methods import Fitted, Method
from .validation import held_out_error

MOST_NAMED = 5  # the most terms or levels that one error lists


def fit(
    formula: str,
    data: Data,
    *,
    method: str | None = None,
    weights: str | None = None,
    ridge: Number | None = None,
    drop_missing: bool = False,
    degree: int = 1,
    learning_rate: float | None = None,
    steps: int | None = None,
    on_step: OnStep | None = None,
) -> Fitted:
    """Fit the model that a formula describes. It predicts from columns like those of `data`."""
    if method in (None, "normal") and learning_rate is None and steps is None:
        _refuse_a_wide_file(formula, data, weights)
    source = source_of(data)
    learned = learn(formula, source, weights, degree, drop_missing)
    design, reading = learned.design, learned.reading
    chosen = Method(method, learned.classes, ridge, learning_rate, steps, on_step).checked(design)
    # The normal equation takes the rows a block at a time. The other methods need them all.
    samples = None if chosen.name == "normal" else _all_samples(learned, chosen)
    try:
        model = chosen.fit([samples] if samples else _samples(learned, reading, chosen))
    except SingularMatrixError as error:
        raise _by_term(error, learned) from None
    notes = [*learned.notes, *reading.notes_on_dropping()]
    notes += _notes_on_method(chosen, model, samples)
    if method is None and not chosen.classifies:
        notes += _note_on_classes(design.formula.target, source)
    training = _training(model, chosen, samples, learned, tuple(notes))
    target = name_of(design.formula.target)
    return dataclasses.replace(model, target=target, design=design, training=training)


def cross_validate(
    formula: str,
    data: Data,
    *,
    folds: int = 10,
    seed: int = 0,
    method: str | None = None,
    weights: str | None = None,
    ridge: Number | None = None,
    drop_missing: bool = False,
    degree: int = 1,
    learning_rate: float | None = None,
    steps: int | None = None,
) -> float:
    """Over all held-out rows, the mean squared error, or for classes the share that is wrong."""
    learned = learn(formula, source_of(data), weights, degree, drop_missing, keep_rows=True)
    chosen = Method(method, learned.classes, ridge, learning_rate, steps).checked(learned.design)
    return held_out_error(chosen, learned, _all_samples(learned, chosen), folds, seed)


def _refuse_a_wide_file(formula: str, data: Data, weights: str | None) -> None:
    """Refuse a file too wide for the normal equation. For speed, only its first rows are read."""
    if hasattr(type(data), "first_rows") and (first_rows := data.first_rows(MAX_COLUMNS)):
        with suppress(DataError):  # the whole file will give a better error
            choice = choose(formula, source_of(first_rows), weights)
            if choice.kinds.get(choice.formula.target) == NUMBERS:
                require_narrow(list(map(choice.kinds.get, choice.formula.factors())).count(NUMBERS))


def _samples(learned: Learned, blocks: Iterable[Block], method: Method) -> Iterator[Samples]:
    design = learned.design
    for block in blocks:
        yield design.samples(block, design.formula.target, design.weights, method.check_y)


def _all_samples(learned: Learned, method: Method) -> Samples:
    """All the rows as one block. Their size is checked before the levels get their columns."""
    blocks = list(learned.reading)
    classes = len(method.classes) if method.name == "softmax" else 0
    require_room(learned.reading.kept_rows, len(learned.design.names) + classes)
    return as_one(_samples(learned, blocks, method))


def _training(
    model: Fitted, method: Method, samples: Samples | None, learned: Learned, notes: tuple[str, ...]
) -> Training:
    reading = learned.reading
    counts = reading.kept_rows, reading.rows - reading.kept_rows + reading.totals
    if isinstance(model, LinearModel):
        return Training(method.name, *counts, notes, *fitted_r2(model, samples))
    assert samples is not None
    predicted = model.classes_for(samples)
    matrix = count_confusions(samples.y, predicted, model.classes, samples.weights)
    accuracy = share_right(samples.y, predicted, samples.weights)
    return Training(method.name, *counts, notes, accuracy, confusion_matrix=matrix)


def _notes_on_method(method: Method, model: Fitted, samples: Samples | None) -> Iterator[str]:
    if method.name == "logistic" and not isinstance(model, LinearModel):
        yield f"The log-odds are those of {model.classes[1]!r}, against {model.classes[0]!r}."
        if samples and samples.weights and are_counts(samples.weights):
            yield f"Took the weights as counts of {round(sum(samples.weights)):,} cases in all."
        elif samples and samples.weights:
            yield "The weights are not counts, so they need other standard errors: none are given."
    if method.name == "softmax" or method.penalty:
        columns = "standardised" if method.classifies else "raw"
        yield f"The ridge's penalty is {float(method.penalty):g}. It acts on the {columns} columns."
    if method.name in ("descent", "softmax"):
        yield f"Descent took {len(model.losses) - 1:,} steps, to a loss of {model.losses[-1]:.6g}."


def _note_on_classes(target: object, source: Source) -> Iterator[str]:
    """A note if the target holds only a few whole numbers, which may be meant as classes."""
    values = source.first_values(target) if isinstance(target, str) else []
    if len(set(values)) > 1 and has_few_values(set(values), len(values)) and are_whole(values):
        advice = "choose the method logistic (for two) or softmax"
        yield f"Fitted {target!r} as a quantity. If its few values are classes, {advice}."


def _by_term(error: SingularMatrixError, learned: Learned) -> TinyregError:
    """The same error, naming terms such as "g" in place of features such as "g=b"."""
    problem, remedies = error.problem, error.remedies
    features = learned.design.features
    terms = {name: ":".join(name_of(factor) for factor, _ in parts) for name, parts in features}
    if empty := list(_missing_combinations(learned)):
        problem = f"there are no rows for {list_some(empty, MOST_NAMED, str)}, so θ is ambiguous."
        remedies = "leave out that interaction", "merge some levels", PASS_RIDGE
    elif any(terms.get(name, name) != name for name in error.dependent):
        made_of: dict[str, set[str]] = {}
        for name, others in error.dependent.items():
            made_of.setdefault(terms[name], set()).update(terms[o] for o in others if o in terms)
        lines = [_dependence(term, sorted(made_of[term] - {term})) for term in made_of]
        rest = [f"Also: {list_some(list(made_of)[MOST_NAMED:])}."] if lines[MOST_NAMED:] else []
        problem = "\n- ".join(["no single best fit exists:", *lines[:MOST_NAMED], *rest]) + "\n"
        remedies = "leave out one column from each line above", PASS_RIDGE
    dropped = "".join(f"{note} " for note in learned.reading.notes_on_dropping())
    return error.restated(problem, remedies, before=dropped)


def _dependence(term: str, others: list[str]) -> str:
    cause = f"a combination of {list_some(others, MOST_NAMED)}" if others else "constant"
    return f"{term!r} is {cause}, for some or all of its levels."


def _missing_combinations(learned: Learned) -> Iterator[str]:
    """For each interaction of categories, the combinations of levels that no row has."""
    design = learned.design
    for term in design.formula.terms:
        if sum(factor in design.categories for factor in term) > 1:
            counts = design.rows_by_level(term, learned.reading)
            yield from (levels for levels, count in counts.items() if not count)
