"""From a formula and a source to a Design: the levels of each category, and each earliest date.

Both come from the rows that are kept:

>>> from tinyreg.inputs.sources import source_of
>>> data = {"size": ["S", "L", "S", "M"], "y": [5, 9, 7, None]}
>>> learned = learn("y ~ size", source_of(data), weights=None, degree=1, drop=True)
>>> learned.design.levels, learned.notes
((('size', ('L', 'S')),), ["The levels of 'size' are measured from 'L'."])
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from ...errors import DataError, Wording, passing
from ..blocks import Block
from ..checks import checked_count, checked_flag
from ..dates import DATE_PARTS, as_label, in_utc
from ..features import MAX_DEGREE
from ..kinds import DATES, LABELS, NUMBERS
from ..levels import MAX_LEVELS, baseline_first, levels_of, require_few
from ..names import in_formula, simplified
from ..reading import MissingRule, Reading
from ..sources import Source
from .choosing import Choice, choose, doubtful_columns, nothing_left
from .design import Design
from .expressions import Expression, Formula, columns_in, is_category, is_date_part, name_of

USUAL_LEVELS = 100  # a column of text with more levels is seldom meant as a category

Labels = Mapping[str, Mapping[Any, str]]  # by category: each label, and where it first occurs
LevelsByName = dict[str, tuple[Hashable, ...]]
Origins = dict[str, datetime]  # the earliest date in each column of dates


class Learned(NamedTuple):
    """All that a fit needs."""

    design: Design
    classes: tuple[Hashable, ...]  # of the target, or empty if the target is a number
    reading: Reading
    notes: list[str]


def learn(
    text: str, source: Source, weights: str | None, degree: int, drop: bool, keep_rows: bool = False
) -> Learned:
    """The design of a formula on these data, or one error that lists every unusable column.

    A caller who needs all the rows in memory passes `keep_rows`, which can save a pass.
    """
    degree = checked_count(degree, "degree", least=1, most=MAX_DEGREE)

    # 1. Choose the columns, and check that they can be read.
    choice = choose(text, source, weights)
    rule = MissingRule(checked_flag(drop, "drop_missing"), choice.how_to_leave_out())
    reading = source.read(choice.kinds, rule)
    reading.add_problems(doubtful_columns(choice))
    if keep_rows:
        reading.keep_in_memory()

    # 2. Find their levels and earliest dates. A column of only two values will get no powers.
    parts = choice.formula.parts()
    categories = [part for part in parts if is_category(part) or choice.kinds.get(part) == LABELS]
    bases = _bases_of_powers(choice) if degree > 1 else []
    maybe_binary = [name for name in bases if len(set(map(repr, source.first_values(name)))) <= 2]
    labels, origins = _labels_and_origins([*categories, *maybe_binary], choice, reading)
    reading.add_problems(_unlikely_levels(labels, choice))
    reading.raise_problems()
    levels = {name_of(part): _in_order(part, labels, choice) for part in categories}
    binary = [name for name in maybe_binary if len(labels[name]) == 2]

    # 3. Add the powers, and remove each category that has only one level.
    formula = _with_powers(choice.formula, set(bases).difference(binary), degree)
    formula, left_out = _without_single_levels(formula, levels, reading)
    design = _design(choice._replace(formula=formula), levels, origins, reading)
    if left_out and not design.names:
        raise nothing_left(source, [*choice.notes, *left_out, *reading.notes_on_dropping()])
    no_powers = [f"Took no powers of {name!r}, which has only two values." for name in binary]
    notes = [*reading.notes, *choice.notes, *left_out, *no_powers, *_baselines(design)]
    return Learned(design, _classes(formula.target, levels), reading, notes)


def _labels_and_origins(
    categories: list[Expression], choice: Choice, reading: Reading
) -> tuple[Labels, Origins]:
    """Find them in one pass through the rows, unless the reading knows them already."""
    quantities = [factor for factor in choice.formula.factors() if not is_category(factor)]
    dated = [name for name in columns_in(*quantities) if choice.kinds[name] == DATES]
    labels: dict[str, dict[Any, str]] = {name_of(part): {} for part in categories}
    if labels.keys() <= reading.labels.keys() and not dated and not reading.problems:
        return reading.labels, {}
    if not reading.can_repeat:  # the fit needs the rows after this pass
        reading.keep_in_memory()
    origins = {name: datetime.max for name in dated if name not in reading.problems}
    readable = [part for part in categories if reading.problems.keys().isdisjoint(columns_in(part))]
    design = Design(choice.formula)
    for block in reading.complete_rows(only={*columns_in(*categories), *dated}):
        for category in readable:
            _add_labels(labels[name_of(category)], category, block, design)
        for name in origins:
            origins[name] = min(origins[name], *map(in_utc, set(design.dates(name, block))))
    return labels, origins


def _add_labels(seen: dict[Any, str], category: Expression, block: Block, design: Design) -> None:
    """Add the block's new labels to those seen, each with the row where it first occurs."""
    (name,) = columns_in(category)
    if len(seen) <= MAX_LEVELS:
        labels = design.labels(category, block)
        for label in dict.fromkeys(labels):
            if label not in seen:
                seen[label] = block.where(f"column {name!r}", labels.index(label))


def _unlikely_levels(labels: Labels, choice: Choice) -> Iterator[tuple[str, DataError]]:
    """Errors for categories outside C(): too many levels, or two spellings of one level."""
    for name in [part for part in choice.formula.parts() if choice.kinds.get(part) == LABELS]:
        as_category = Wording(f"write C({in_formula(name)})", passing(categories=[name]).flags)
        spellings: dict[str, Hashable] = {}
        for label, place in labels[name].items():
            first = spellings.setdefault(simplified(str(label)), label)
            if name in choice.from_dot and len(labels[name]) > USUAL_LEVELS:
                problem = f"{place}: {label!r} is one of over {USUAL_LEVELS} levels: too many."
                yield name, DataError(problem, [choice.how_to_leave_out()[name], as_category])
                break
            if label != first:
                problem = f"{label!r} differs from {first!r} only in case, spacing or punctuation."
                keep = Wording(*(f"{words} if they are different" for words in as_category))
                yield name, DataError(f"{place}: {problem}", ["write them alike", keep])
                break


def _in_order(category: Expression, labels: Labels, choice: Choice) -> tuple[Any, ...]:
    name = name_of(category)
    require_few(labels[name], f"column {name!r}")
    if is_date_part(category):
        return levels_of(labels[name], DATE_PARTS[category[0]].levels)
    return levels_of(labels[name], list(map(as_label, choice.orders.get(name, ()))))


def _classes(target: Expression, levels: LevelsByName) -> tuple[Hashable, ...]:
    if is_category(target):
        return baseline_first(levels[name_of(target)], *target[1:])
    return tuple(levels.get(target, ()))


def _bases_of_powers(choice: Choice) -> list[str]:
    """The columns that `degree` applies to: numbers or dates that are terms by themselves."""
    alone = [term[0] for term in choice.formula.terms if len(term) == 1]
    return [name for name in alone if choice.kinds.get(name) in (NUMBERS, DATES)]


def _with_powers(formula: Formula, bases: set[str], degree: int) -> Formula:
    terms: list[Any] = []
    for term in formula.terms:
        terms.append(term)
        if len(term) == 1 and term[0] in bases:
            terms += [(("^", term[0], power),) for power in range(2, degree + 1)]
    return formula._replace(terms=tuple(dict.fromkeys(terms)))


def _without_single_levels(
    formula: Formula, levels: LevelsByName, reading: Reading
) -> tuple[Formula, list[str]]:
    """Leave out each category of one level, since it gives no feature. Return notes too."""
    if 1 not in map(len, levels.values()):
        return formula, []
    features = Design(formula, tuple(levels.items())).features
    used = {factor for feature in features for factor, _ in feature.parts}
    useless = [term for term in formula.terms if len(term) == 1 and term[0] not in used]
    notes = [f"Left out {name_of(term[0])!r}, which is the same in every row." for term in useless]
    # Keep a category whose missing values caused rows to be dropped. `score` must drop them too.
    with_missing = reading.missing_counts.keys()
    removed = [term for term in useless if with_missing.isdisjoint(columns_in(*term))]
    return formula._replace(terms=tuple(t for t in formula.terms if t not in removed)), notes


def _design(choice: Choice, levels: LevelsByName, origins: Origins, reading: Reading) -> Design:
    """The design, which remembers only the levels, dates and units that its features use."""
    formula, weights = choice.formula, choice.weights
    factors, written = formula.factors(), reading.conventions
    used = {*columns_in(*factors), *map(name_of, factors)}

    def pairs(by_name: Any) -> tuple[tuple[str, Any], ...]:
        return tuple(sorted(pair for pair in dict(by_name).items() if pair[0] in used))

    conventions = written._replace(dates=pairs(written.dates), units=pairs(written.units))
    return Design(formula, pairs(levels), pairs(origins), weights, conventions, reading.rule.drop)


def _baselines(design: Design) -> Iterator[str]:
    """Notes on the level and the day from which coefficients are measured."""
    with_a_feature = {part for feature in design.features for part in feature.parts}
    for factor, (baseline, *_) in design.categories.items():
        if (factor, baseline) not in with_a_feature:
            yield f"The levels of {name_of(factor)!r} are measured from {baseline!r}."
    for name, origin in design.origins:
        yield f"{name!r} counts the days since {as_label(origin)}."
