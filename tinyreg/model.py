"""What does a fit give back? A line, which predicts, scores and prints itself.

>>> model = LinearModel([1, 2], Header(("x",), named=False))
>>> print(model)
y = 1 + 2*x
>>> model.predict([10, 20])
[21.0, 41.0]
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from .errors import DataError
from .exact import as_integers, to_float, within_floats
from .features import Source, feature_blocks
from .immutable import Immutable
from .moments import Moments
from .samples import Data, Header
from .stats.metrics import r2_score
from .vectors import Number, Rows, Vector, dot

if TYPE_CHECKING:
    from .stats.summary import Summary


class LinearModel(Immutable):
    """ŷ = intercept + Σ coefficientⱼ·xⱼ."""

    theta: tuple[Number, ...]  # before rounding to floats; the intercept first, if there is one
    intercept: float
    coefficients: tuple[float, ...]
    header: Header
    losses: tuple[float, ...]  # from descent: losses[k] is the loss after k steps
    moments: Moments | None  # from the normal equation: what the summary is made of
    ridge: Number
    target: str  # the name of y
    sources: tuple[Source, ...]  # from the command line: how a file's columns become features

    def __init__(
        self,
        theta: Vector,
        header: Header,
        losses: Sequence[float] = (),
        moments: Moments | None = None,
        ridge: Number = 0,
    ) -> None:
        with within_floats("a coefficient"):
            intercept, *coefficients = map(to_float, with_intercept(theta, len(header.names)))
        super().__init__(
            theta=tuple(theta),
            intercept=intercept,
            coefficients=tuple(coefficients),
            header=header,
            losses=tuple(losses),
            moments=moments,
            ridge=ridge,
            target="y",
            sources=(),
        )

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each coefficient's column."""
        return self.header.names

    @property
    def has_intercept(self) -> bool:
        """False for a fit through the origin."""
        return len(self.theta) > len(self.names)

    def replace(self, **fields: object) -> LinearModel:
        """A copy with another `target`, say. The line itself comes only from a fit."""
        if fields.keys() & {"theta", "intercept", "coefficients"}:
            raise DataError("a model's line cannot be replaced. Fit again to get another.")
        return super().replace(**fields)

    def predict(self, X: Data) -> list[float]:
        """ŷ for each row of X. Named columns are matched by name."""
        blocks = feature_blocks(X, self.header, self.sources)
        return [value for columns in blocks for value in evaluate(self.theta, columns)]

    def score(self, X: Data, y: Data) -> float:
        """R²: the share of y's variance that the predictions explain."""
        return r2_score(y, self.predict(X))

    def summary(self) -> Summary:
        """Standard errors, p-values and intervals, for a fit by the normal equation."""
        from .stats.summary import summarise  # which builds on this module

        return summarise(self)

    def __str__(self) -> str:
        terms = [(value, f"*{name}") for value, name in zip(self.coefficients, self.names)]
        (first, name), *rest = [(self.intercept, ""), *terms] if self.intercept else terms
        form = f".{_digits_to_print(self)}g"
        later = "".join(f" {'-' if v < 0 else '+'} {abs(v):{form}}{n}" for v, n in rest)
        return f"{self.target} = {first:{form}}{name}{later}"

    def __repr__(self) -> str:
        return f"<LinearModel {self}>"


def _digits_to_print(model: LinearModel) -> int:
    """Six, and more where large terms cancel, so that the printed equation still predicts."""
    if model.moments is None:
        return 6
    sums, spread = model.moments.sums, model.moments.total_squares()
    theta = with_intercept(model.theta, len(model.names))
    largest = max(Fraction(value) ** 2 * sums[j, j] for j, value in enumerate(theta))  # Σ (θⱼ·xⱼ)²
    enough = (d for d in range(6, 17) if not spread or largest <= spread * 100 ** (d - 3))
    return next(enough, 17)


def with_intercept(theta: Vector, features: int) -> Vector:
    """θ with an intercept in front, which is 0 if it had none."""
    return theta if len(theta) > features else [0, *theta]


@within_floats("a prediction")
def evaluate(theta: Vector, columns: Rows) -> list[float]:
    """Xθ, summed exactly and rounded once.

    Large terms can cancel: in a quadratic in timestamps they are 10¹⁸ times the result.

    >>> evaluate([1, 1, -1], [[1e30], [1e30]])
    [1.0]
    """
    integers, denominators = zip(*map(as_integers, columns))
    terms = zip(with_intercept(theta, len(columns)), (1, *denominators))
    (constant, *factors), common = as_integers([Fraction(value) / d for value, d in terms])
    return [(constant + dot(factors, row)) / common for row in zip(*integers)]
