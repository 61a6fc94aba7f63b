"""The fitted classifier: each class gets a linear score, which softmax makes a probability.

With scores of 0 and log 3, the second class is three times as likely as the first:

>>> import math
>>> classifier = Classifier(("no", "yes"), ((0, 0), (0, math.log(3))), Header(("x",), False))
>>> [round(p, 9) for p in classifier.probabilities([1])[0]], classifier.predict([1])
([0.25, 0.75], ['yes'])
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from ..errors import USE_NORMAL, DataError, SeparationError, Words, listing, printable
from ..inputs.blocks import Header
from ..inputs.formulas.design import Design
from ..inputs.samples import Data, Samples, as_one
from ..numerics.exact import predictions
from ..stats.estimates import parameter_names
from ..stats.metrics import share_right
from ..stats.report import HidesInternals, Report, column, ends
from ..textbook.classification import softmax
from ..textbook.vectors import Number, Vector, subtract
from .base import Model, Training, features_of, samples_of

MAX_CLASSES = 1000


@dataclass(frozen=True, repr=False)
class Classifier(Model, HidesInternals):
    """Each class has its own θ, which scores a row. The highest score gives the prediction."""

    classes: tuple[Hashable, ...]
    theta: tuple[tuple[Number, ...], ...]  # for each class, its intercept and its coefficients
    header: Header
    losses: tuple[float, ...] = ()
    target: str = "y"
    design: Design | None = None
    training: Training | None = field(default=None, compare=False)

    _internal = "header design probabilities_of classes_for"

    def probabilities(self, X: Data) -> list[Vector]:
        """For each row of X, the probability of each class, in the order of `classes`."""
        return [row for b in features_of(self, X) for row in self.probabilities_of(b)]

    def predict(self, X: Data) -> list[Hashable]:
        """The likeliest class for each row of X."""
        return [label for b in features_of(self, X) for label in self.classes_for(b)]

    def score(self, X: Data, labels: Data = None, weights: Data = None) -> float:
        """The share of the rows that are classified correctly."""
        samples = as_one(samples_of(self, X, labels, weights))
        return share_right(samples.y, self.classes_for(samples), samples.weights)

    def probabilities_of(self, samples: Samples) -> list[Vector]:
        """`probabilities`, for rows that have been checked."""
        scores = [predictions(theta, samples) for theta in self.theta]
        return [softmax(row) for row in zip(*scores)]

    def classes_for(self, samples: Samples) -> list[Hashable]:
        """`predict`, for rows that have been checked."""
        return [self.classes[row.index(max(row))] for row in self.probabilities_of(samples)]

    def table(self) -> Report:
        """Each class's θ. For two classes it shows only their difference, which is the log-odds."""
        names = parameter_names(self.names, intercept=True)
        if len(self.classes) == 2:
            log_odds = subtract(self.theta[1], self.theta[0])
            return Report([["", *names], column("log-odds", log_odds)])
        return Report([["score", *names], *map(column, self.classes, self.theta)])

    def __str__(self) -> str:
        title = f"{self.target} = the class with the highest score"
        if len(self.classes) == 2:
            title = f"The log-odds of {self.target} = {self.classes[1]}, against {self.classes[0]}"
        return f"{printable(title)}\n\n{self.table()}"

    def __repr__(self) -> str:
        classes = ", ".join(ends(list(map(repr, self.classes)), each=3))
        features = ", ".join(ends(self.names, each=3)) or "no features"
        return printable(f"<Classifier of [{classes}] from {features}>")


def checked_classes(classes: tuple[Hashable, ...]) -> tuple[Hashable, ...]:
    """A target's levels. There must be at least two, and not too many."""
    if len(classes) == 1:
        raise DataError(f"every label is {classes[0]!r}. Give rows of at least two classes.")
    if len(classes) > MAX_CLASSES:
        problem = f"the labels hold {len(classes):,} classes, and the most is {MAX_CLASSES:,}."
        raise DataError(f"{problem} They may be quantities.", [USE_NORMAL])
    return classes


def separation(names: Sequence[str], losses: Vector, remedies: Sequence[Words]) -> SeparationError:
    """The error for classes that these columns separate, in all of the rows or in some."""
    problem = f"the classes are separable by {listing([repr(name) for name in names])}, so no "
    problem += "finite fit exists: the coefficients keep growing."
    return SeparationError(problem, losses, remedies)
