"""From a formula and a source to a Design: the levels of each category, and each earliest date.

Both come from the rows that are kept:

>>> from tinyreg.inputs.sources import source_of
>>> data = {"size": ["S", "L", "S", "M"], "y": [5, 9, 7, None]}
>>> design, _, _, notes = learn("y ~ size", source_of(data), None, degree=1, drop=True)
>>> design.levels, notes
((('size', ('L', 'S')),), ["The levels of 'size' are measured from 'L'."])
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from ...errors import DataError, Wording, passing
from ..checks import checked_count, checked_flag
from ..dates import SEASONS, as_label, in_utc
from ..features import MAX_DEGREE
from ..kinds import DATES, LABELS, NUMBERS
from ..levels import MAX_LEVELS, baseline_first, levels_of, require_few
from ..missing import CompleteRows
from ..sources import Source, folded
from ..tables import Block
from .choosing import Choice, choose, doubtful_columns, nothing_left
from .design import Design
from .expressions import Expression, Formula, columns_in, is_category, is_season, name_of, text_of

USUAL_LEVELS = 100  # text with more is seldom meant as categories

Labels = Mapping[str, Mapping[Any, str]]  # by category: each label, and where it first stands
Levels = dict[str, tuple[Hashable, ...]]  # by the name of the category
Origins = dict[str, datetime]  # by column


class Learned(NamedTuple):
    """All that a fit needs."""

    design: Design
    classes: tuple[Hashable, ...]  # of the target, or none if it is a quantity
    rows: CompleteRows
    notes: list[str]


def learn(text: str, source: Source, weights: str | None, degree: int, drop: bool) -> Learned:
    """The design of a formula on these data, or one error for every column that is in the way."""
    degree = checked_count(degree, "degree", least=1, most=MAX_DEGREE)

    # Which columns are used, and can they be read?
    choice = choose(text, source, weights)
    reading = source.read(choice.kinds)
    reading = reading._replace(problems=dict(doubtful_columns(choice), **reading.problems))
    rows = CompleteRows(reading, checked_flag(drop, "drop_missing"), leave_out=choice.leave_out())

    # What do they hold, in the rows that are kept? A column of two values will get no powers.
    parts = choice.formula.parts()
    categories = [part for part in parts if is_category(part) or choice.kinds.get(part) == LABELS]
    bases = _bases_of_powers(choice) if degree > 1 else []
    maybe_two_values = [name for name in bases if len(set(map(repr, source.head(name)))) <= 2]
    labels, origins = _labels_and_origins([*categories, *maybe_two_values], choice, rows)
    rows.raise_column_errors(dict(_unlikely_levels(labels, choice)))
    levels = {name_of(part): _in_order(part, labels, choice) for part in categories}
    two_values = [name for name in maybe_two_values if len(labels[name]) == 2]

    # So which terms are there?
    formula = _with_powers(choice.formula, set(bases).difference(two_values), degree)
    formula, left_out = _without_single_levels(formula, levels, rows)
    design = _design(choice._replace(formula=formula), levels, origins, rows)
    if left_out and not design.names:
        raise nothing_left(source, [*choice.notes, *left_out, *rows.notes()])
    no_powers = [f"Took no powers of {name!r}, which has only two values." for name in two_values]
    notes = [*reading.notes, *choice.notes, *left_out, *no_powers, *_baselines(design)]
    return Learned(design, _classes(formula.target, levels), rows, notes)


def _labels_and_origins(
    categories: list[Expression], choice: Choice, rows: CompleteRows
) -> tuple[Labels, Origins]:
    """One pass through the rows, unless there is nothing to learn that the source does not know."""
    reading, bare = rows.reading, Design(choice.formula)
    quantities = [factor for factor in choice.formula.factors() if not is_category(factor)]
    dated = [name for name in columns_in(*quantities) if choice.kinds[name] == DATES]
    labels: dict[str, dict[Any, str]] = {name_of(part): {} for part in categories}
    if labels.keys() <= reading.labels.keys() and not dated and not reading.problems:
        return reading.labels, {}
    origins = {name: datetime.max for name in dated if name not in reading.problems}
    readable = [part for part in categories if reading.problems.keys().isdisjoint(columns_in(part))]
    for block in _extra_pass(choice.source, rows, [*columns_in(*categories), *dated]):
        for category in readable:
            _add_labels(labels[name_of(category)], category, block, bare)
        for name in origins:
            origins[name] = min(origins[name], *map(in_utc, set(bare.dates(name, block))))
    return labels, origins


def _extra_pass(source: Source, rows: CompleteRows, names: list[str]) -> Iterator[Block]:
    """The complete rows, with these columns at least, in a way that leaves them for the fit."""
    reading = rows.reading
    if (
        not source.keeps_rows
    ):  # a file's survey knows where values are missing, so other columns can wait
        return rows.count_and_drop(reading.blocks(only={*names, *reading.missing}))
    blocks = list(reading.blocks())
    rows.reading = reading._replace(blocks=lambda: blocks)
    return rows.count_and_drop(blocks)


def _add_labels(seen: dict[Any, str], category: Expression, block: Block, design: Design) -> None:
    (name,) = columns_in(category)
    if len(seen) <= MAX_LEVELS:
        labels = design.labels(category, block)
        for label in dict.fromkeys(labels):
            if label not in seen:
                seen[label] = block.where(f"column {name!r}", labels.index(label))


def _unlikely_levels(labels: Labels, choice: Choice) -> Iterator[tuple[str, DataError]]:
    """Outside C(): very many levels that nobody asked for, or two spellings of what may be one."""
    for name in [part for part in choice.formula.parts() if choice.kinds.get(part) == LABELS]:
        marked = Wording(f"write C({text_of(name)})", passing(categories=[name]).flags)
        spellings: dict[str, Hashable] = {}
        for label, place in labels[name].items():
            first = spellings.setdefault(folded(str(label)), label)
            if name in choice.unasked and len(labels[name]) > USUAL_LEVELS:
                problem = f"{place}: {label!r} is one of over {USUAL_LEVELS} levels: too many."
                yield name, DataError(problem, [choice.leave_out()[name], marked])
                break
            if label != first:
                problem = f"{label!r} differs from {first!r} only in case, spacing or punctuation."
                keep = Wording(*(f"{words} if they are different" for words in marked))
                yield name, DataError(f"{place}: {problem}", ["write them alike", keep])
                break


def _in_order(category: Expression, labels: Labels, choice: Choice) -> tuple[Any, ...]:
    name = name_of(category)
    require_few(labels[name], f"column {name!r}")
    order = SEASONS[category[0]].levels if is_season(category) else choice.orders.get(name, ())
    return levels_of(labels[name], list(map(as_label, order)))


def _classes(target: Expression, levels: Levels) -> tuple[Hashable, ...]:
    if is_category(target):
        return baseline_first(levels[name_of(target)], *target[1:])
    return tuple(levels.get(target, ()))


def _bases_of_powers(choice: Choice) -> list[str]:
    """The columns of numbers or dates that are terms by themselves."""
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
    formula: Formula, levels: Levels, rows: CompleteRows
) -> tuple[Formula, list[str]]:
    """The formula without any category that has one level and so gives no feature, and notes."""
    if 1 not in map(len, levels.values()):
        return formula, []
    features = Design(formula, tuple(levels.items())).coded
    used = {factor for feature in features for factor, _ in feature.parts}
    useless = [term for term in formula.terms if len(term) == 1 and term[0] not in used]
    notes = [f"Left out {name_of(term[0])!r}, which is the same in every row." for term in useless]
    # One that has cost some rows stays, so that `score` and the plots can tell which they were.
    gone = [term for term in useless if rows.missing.keys().isdisjoint(columns_in(*term))]
    return formula._replace(terms=tuple(t for t in formula.terms if t not in gone)), notes


def _design(choice: Choice, levels: Levels, origins: Origins, rows: CompleteRows) -> Design:
    """A design remembers only what concerns its features."""
    formula, weights = choice.formula, choice.weights
    factors, written = formula.factors(), rows.reading.conventions
    used = {*columns_in(*factors), *map(name_of, factors)}

    def pairs(by_name: Any) -> tuple[tuple[str, Any], ...]:
        return tuple(sorted(pair for pair in dict(by_name).items() if pair[0] in used))

    conventions = written._replace(dates=pairs(written.dates), units=pairs(written.units))
    return Design(formula, pairs(levels), pairs(origins), weights, conventions, rows.drop_missing)


def _baselines(design: Design) -> Iterator[str]:
    """Notes on the level and the day from which coefficients are measured."""
    with_a_feature = {part for feature in design.coded for part in feature.parts}
    for factor, (baseline, *_) in design.categories.items():
        if (factor, baseline) not in with_a_feature:
            yield f"The levels of {name_of(factor)!r} are measured from {baseline!r}."
    for name, origin in design.origins:
        yield f"{name!r} counts the days since {as_label(origin)}."
