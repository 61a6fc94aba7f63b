"""The four methods of fitting: which is the default, and what each cannot do.

                 by default    given a rate or steps
    a quantity   normal        descent
    two classes  logistic      softmax
    more         softmax       softmax

>>> from tinyreg import fit
>>> data = {"x": [1, 2, 3, 4], "y": ["no", "yes", "no", "yes"]}
>>> fit("y ~ x", data, ridge=1).training.method, fit("y ~ x", data, steps=9).training.method
('logistic', 'softmax')
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple, Union

from ..errors import DataError, Wording, listing
from ..inputs.checks import Check, bad_option, checked_labels, checked_numbers, checked_option
from ..inputs.formulas.design import Design
from ..inputs.formulas.expressions import name_of
from ..inputs.levels import levels_of
from ..inputs.samples import Samples, as_one
from ..loop import OnStep
from ..numerics.moments import moments_of, require_narrow
from ..textbook.vectors import Number
from .classifier import Classifier
from .descent import Problem, fit_descent
from .linear import LinearModel
from .logistic import fit_logistic
from .normal import solve_moments
from .softmax import fit_softmax

Fitted = Union[LinearModel, Classifier]

METHODS = ("normal", "descent", "logistic", "softmax")
SOFTMAX_PENALTY = 1.0


class Method(NamedTuple):
    """One of METHODS, with its options."""

    name: Any
    classes: tuple[Hashable, ...] = ()  # of the target, in order
    ridge: Number | None = None
    learning_rate: float | None = None
    steps: int | None = None
    on_step: OnStep | None = None
    intercept: bool = True

    @property
    def classifies(self) -> bool:
        """True if y is a class, and not a quantity."""
        return self.name in ("logistic", "softmax")

    @property
    def check_y(self) -> Check:
        """The check that y must pass."""
        return checked_labels if self.classifies else checked_numbers

    @property
    def penalty(self) -> Number:
        """The ridge that was given, or else the method's default."""
        if self.ridge is None:
            return SOFTMAX_PENALTY if self.name == "softmax" else 0
        return checked_option(self.ridge, "ridge")

    def checked(self, design: Design) -> Method:
        """The method that was asked for, or else the default, if it can fit this design."""
        name = self._default() if self.name is None else self.name
        method = self._replace(name=name, intercept=design.formula.intercept)
        target = name_of(design.formula.target)
        if name not in METHODS:
            raise bad_option("method", name, listing(METHODS, " or "))
        if self._descends() and name in ("normal", "logistic"):
            other = "softmax" if method.classifies else "descent"
            remedy = Wording(f"pass method={other!r}", f"use --method {other}")
            raise DataError("a learning rate and steps are for descent.", [remedy])
        if not method.classifies and any(isinstance(each, str) for each in self.classes):
            remedy = Wording("leave out method=...", "leave out --method")
            raise DataError(f"the target {target!r} holds categories.", [remedy])
        if method.classifies and not method.intercept:
            remedy = Wording("remove the - 1 or + 0", "remove --no-intercept, and any - 1 or + 0")
            raise DataError(f"{name} regression always has an intercept.", [remedy])
        if name == "softmax" and design.weights:
            raise DataError("softmax takes no weights.", ["repeat each row as often as its weight"])
        if name in ("normal", "logistic"):
            require_narrow(len(design.names), logistic=method.classifies)
        return method

    def _default(self) -> str:
        if not self.classes:
            return "descent" if self._descends() else "normal"
        return "logistic" if len(self.classes) == 2 and not self._descends() else "softmax"

    def _descends(self) -> bool:
        return self.learning_rate is not None or self.steps is not None

    def fit(self, blocks: Iterable[Samples]) -> Fitted:
        """The model of these rows. The normal equation keeps none of them in memory."""
        if self.name == "normal":
            return solve_moments(moments_of(blocks), intercept=self.intercept, ridge=self.penalty)
        samples, ridge, rate = as_one(blocks), self.penalty, self.learning_rate
        if self.name == "descent":
            problem = Problem(samples, self.intercept, ridge, rate)
            return fit_descent(problem, self.steps, self.on_step)
        classes = levels_of(samples.y, declared=self.classes)
        if self.name == "logistic":
            return fit_logistic(samples, classes, ridge)
        return fit_softmax(samples, classes, ridge, rate, steps=self.steps, on_step=self.on_step)
