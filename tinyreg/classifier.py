"""How do scores become a choice? Softmax makes them probabilities, and the largest one wins.

With scores of 0 and log 3, the second class is three times as likely as the first:

>>> P, _ = softmax([[0.0], [math.log(3)]])
>>> round(P[1][0], 9)
0.75
"""

from __future__ import annotations

import math
from typing import Any

from .features import Source, feature_blocks
from .immutable import Immutable
from .model import evaluate
from .samples import Data, Header
from .stats.metrics import accuracy
from .vectors import Number, Rows, Vector, add, divide, subtract


def softmax(scores: Rows) -> tuple[Rows, Vector]:
    """Pₖ = exp(sₖ) / Σⱼ exp(sⱼ), and the log of that sum. scores[k][i] is class k's for row i.

    >>> softmax([[1000.0], [1000.0]])[0]
    [[0.5], [0.5]]
    """
    # exp(1000) overflows. Taking the largest score off them all leaves P as it is.
    largest = list(map(max, *scores))
    powers = [list(map(math.exp, subtract(score, largest))) for score in scores]
    totals = list(map(sum, zip(*powers)))
    return [divide(power, totals) for power in powers], add(largest, list(map(math.log, totals)))


class Classifier(Immutable):
    """One line for each class. The class whose line scores highest is the prediction."""

    classes: tuple[Any, ...]
    theta: tuple[tuple[Number, ...], ...]  # for each class, its intercept and its coefficients
    header: Header
    losses: tuple[float, ...]
    target: str
    sources: tuple[Source, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each feature."""
        return self.header.names

    def probabilities(self, X: Data) -> list[list[float]]:
        """For each row of X, the probability of each class, in the order of `classes`."""
        rows: list[list[float]] = []
        for columns in feature_blocks(X, self.header, self.sources):
            P, _ = softmax([evaluate(line, columns) for line in self.theta])
            rows += map(list, zip(*P))
        return rows

    def predict(self, X: Data) -> list[Any]:
        """The likeliest class for each row of X."""
        return [self.classes[row.index(max(row))] for row in self.probabilities(X)]

    def score(self, X: Data, labels: Data) -> float:
        """The share of the rows that are classified rightly."""
        return accuracy(labels, self.predict(X))

    def __repr__(self) -> str:
        return f"<Classifier of {list(self.classes)} from {', '.join(self.names)}>"
