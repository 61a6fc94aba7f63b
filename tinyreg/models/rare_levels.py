"""Cross-validation with rare levels, whose rows may all be in the fold that is held out.

Such a level is unseen: the other folds say nothing about it. It gets the mean of the effects of the
seen levels, which is the same for every baseline. Here c is predicted as (1 + 5)/2, so its squared
error is 25. Every other row is predicted exactly:

>>> from tinyreg import cross_validate
>>> cross_validate("y ~ g", {"g": [*"aabbc"], "y": [1, 1, 5, 5, 8]}, folds=5)
5.0

Any other coefficient of a category must be determined by the other folds, or there is an error.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, compress, count

from ..errors import PASS_RIDGE, DataError, SingularMatrixError
from ..inputs.formulas.design import Design
from ..inputs.formulas.learning import Learned
from ..inputs.samples import Samples
from ..numerics.least_norm import least_norm
from ..numerics.moments import Moments
from ..textbook.vectors import Vector

BASELINE = -1  # a level is known by the index of its column, and the baseline has no column


class RareLevels:
    """The unseen levels of each fold."""

    def __init__(self, learned: Learned, samples: Samples, folds: list[list[int]]) -> None:
        self.learned, self.design = learned, learned.design
        self.unneeded: list[list[int]] = [[] for _ in folds]  # one column for each unseen level
        self.to_predict = samples._replace(columns=list(map(list, samples.columns)))
        for places in _columns_of_categories(self.design):
            self._average_unseen(places, folds)

    def _average_unseen(self, places: list[int], folds: list[list[int]]) -> None:
        """Give the row of an unseen level an equal share of each seen level."""
        columns = self.to_predict.columns
        levels = dict.fromkeys(chain(*folds), BASELINE)
        levels.update((i, j) for j in places for i in compress(count(), columns[j]))
        total = Counter(levels[i] for i in chain(*folds))
        for fold, unneeded in zip(folds, self.unneeded):
            seen = total - Counter(levels[i] for i in fold)
            # If the baseline is unseen, a seen level can be the baseline in its place.
            unneeded += [min(seen) if j == BASELINE else j for j in total if j not in seen]
            for i in [i for i in fold if levels[i] not in seen]:
                for j in places:
                    columns[j][i] = 1 / len(seen) if j in seen else 0  # type: ignore[index]

    def least_squares(self, training: Moments, k: int) -> Vector:
        """θ from the rows outside fold k. Its predictions are the same for every baseline."""
        intercept, categories = self.design.formula.intercept, self.design.categories
        training = training.holding_at_zero(self.unneeded[k])
        try:
            XtX, Xty = training.normal_system(intercept)
        except SingularMatrixError as error:
            dependent = set(chain(error.dependent, *error.dependent.values())) or self.design.names
            terms = [[*dict(each.parts)] for each in self.design.coded if each.name in dependent]
            if terms := [term for term in terms if categories.keys() & term]:
                raise self._error(max(terms, key=len), k) from None
            return least_norm(training, intercept)
        return XtX.solve(Xty)

    def _error(self, term: Vector, k: int) -> DataError:
        """The error names the term's rarest level, and the formula without interactions."""
        counts, formula = self.design.rows_by_level(term, self.learned.rows), self.design.formula
        level = min(counts, key=counts.__getitem__)
        additive = formula._replace(terms=tuple((factor,) for factor in formula.factors()))
        problem = f"without the rows of fold {k + 1}, the effects of a category have no single best"
        problem += f" fit. Its rarest level is {level}, with {counts[level]} row(s) in all."
        simpler = f"cross-validate {additive}" if len(term) > 1 else "leave out a column"
        return DataError(problem, [simpler, "merge some levels", PASS_RIDGE])


def _columns_of_categories(design: Design) -> Iterator[list[int]]:
    """For each category that is in no interaction, the indices of its columns."""
    interacting = {factor for term in design.formula.terms if len(term) > 1 for factor in term}
    for category in design.categories.keys() - interacting:
        yield [j for j, feature in enumerate(design.coded) if category in dict(feature.parts)]
