"""The folds of cross-validation, and what happens to a level whose rows are all in one fold.

When that fold is held out, the level is unseen: the other folds say nothing about it. It gets the
mean of the effects of the seen levels, which is the same for every baseline. Here c is predicted
as (1 + 5)/2, so its squared error is 25. Every other row is predicted exactly:

>>> from tinyreg import cross_validate
>>> cross_validate("y ~ g", {"g": [*"aabbc"], "y": [1, 1, 5, 5, 8]}, folds=5)
5.0

Any other coefficient of a category must be determined by the other folds, or there is an error.
"""

from collections import Counter
from itertools import chain, compress, count, product

from ..errors import PASS_RIDGE, DataError, SingularMatrixError
from ..inputs.formulas.learning import Learned
from ..inputs.samples import Samples
from ..numerics.least_norm import least_norm
from ..numerics.moments import Moments
from ..textbook.vectors import Number, Vector

BASELINE = -1  # a level is known by the index of its column, and the baseline has no column


class Folds:
    """The rows in each fold. `to_predict` is the samples, with each unseen level replaced."""

    def __init__(self, learned: Learned, samples: Samples, rows: list[list[int]]) -> None:
        design = self.design = learned.design
        self.reading, self.samples, self.rows = learned.reading, samples, rows
        self.to_predict = samples._replace(columns=list(map(list, samples.columns)))
        self.unneeded: list[list[int]] = [[] for _ in rows]  # by fold: columns to hold at 0
        interacting = {factor for term in design.formula.terms if len(term) > 1 for factor in term}
        for category in design.categories.keys() - interacting:
            features = enumerate(design.features)
            self._replace_unseen([j for j, each in features if category in dict(each.parts)])

    def _replace_unseen(self, indices: list[int]) -> None:
        """In one category's columns, give a row of an unseen level a share of each seen level."""
        columns: Vector = self.to_predict.columns
        levels = [BASELINE] * len(self.samples.y)
        sizes = [sum(columns[j]) for j in indices]
        if min([*sizes, len(levels) - sum(sizes)]) > max(map(len, self.rows)):
            return  # every level has more rows than a fold can hold
        for j in indices:
            for i in compress(count(), columns[j]):  # the rows where column j has a 1
                levels[i] = j
        total = Counter(map(levels.__getitem__, chain(*self.rows)))
        for fold, unneeded in zip(self.rows, self.unneeded):
            seen = total - Counter(map(levels.__getitem__, fold))
            # An unseen level needs no column. If that level is the baseline, the first seen level
            # becomes the baseline, and so needs no column either.
            unneeded += [min(seen) if j == BASELINE else j for j in total if j not in seen]
            for i, j in product([i for i in fold if levels[i] not in seen], indices):
                columns[j][i] = 1 / len(seen) if j in seen else 0

    def fit_without(self, k: int, training: Moments, ridge: Number) -> Vector:
        """θ from the sums of the rows outside fold k."""
        intercept, categories = self.design.formula.intercept, self.design.categories
        if categories and not ridge:
            training = training.holding_at_zero(self.unneeded[k])
            try:
                XtX, Xty = training.normal_system(intercept)
                return XtX.solve(Xty)
            except SingularMatrixError as error:
                # With too few rows, the error names no column, and all of them are involved.
                names = set(chain(error.dependent, *error.dependent.values())) or self.design.names
                terms = [[*dict(each.parts)] for each in self.design.features if each.name in names]
                if terms := [term for term in terms if categories.keys() & term]:
                    raise self._error(max(terms, key=len), k) from None
        return least_norm(training, intercept, ridge)

    def _error(self, term: Vector, k: int) -> DataError:
        """The error names the term's rarest level, and the formula without interactions."""
        counts, formula = self.design.rows_by_level(term, self.reading), self.design.formula
        level = min(counts, key=counts.__getitem__)
        additive = formula._replace(terms=tuple((factor,) for factor in formula.factors()))
        problem = f"without the rows of fold {k + 1}, the effects of a category have no single best"
        problem += f" fit. Its rarest level is {level}, with {counts[level]} row(s) in all."
        simpler = f"cross-validate {additive}" if len(term) > 1 else "leave out a column"
        return DataError(problem, [simpler, "merge some levels", PASS_RIDGE])
