"""The four methods of fitting: which is the default, and what each cannot do.

                 by default    given a rate or steps
    a quantity   normal        descent
    two classes  logistic      softmax
    more         softmax       softmax

>>> Method(None, classes=("no", "yes"), ridge=1).checked().name
'logistic'
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple, Union

from ..errors import DataError, Wording, listing
from ..inputs.checks import bad_option, checked_labels, checked_numbers, checked_option
from ..inputs.features import levels_of
from ..inputs.samples import Check, Samples, as_one
from ..loop import OnStep
from ..numerics.moments import moments_of
from ..textbook.vectors import Number
from .classifier import Classifier
from .descent import fit_descent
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
    intercept: bool = True
    classes: tuple[Hashable, ...] = ()  # of the target, in order
    ridge: Number | None = None
    learning_rate: float | None = None
    steps: int | None = None
    on_step: OnStep | None = None

    @property
    def classifies(self) -> bool:
        """Is y a class, rather than a quantity?"""
        return self.name in ("logistic", "softmax")

    @property
    def check_y(self) -> Check:
        """What y must pass."""
        return checked_labels if self.classifies else checked_numbers

    @property
    def penalty(self) -> Number:
        """The ridge, or if none was given, the method's own."""
        if self.ridge is None:
            return SOFTMAX_PENALTY if self.name == "softmax" else 0
        return checked_option(self.ridge, "ridge")

    def checked(self) -> Method:
        """The method that was asked for, or else the default."""
        descends = self.learning_rate is not None or self.steps is not None
        name = self.name
        if name is None and not self.classes:
            name = "descent" if descends else "normal"
        if name is None:
            name = "logistic" if len(self.classes) == 2 and not descends else "softmax"
        if name not in METHODS:
            raise bad_option("method", name, listing(METHODS, " or "))
        if descends and name in ("normal", "logistic"):
            other = "softmax" if name == "logistic" else "descent"
            remedy = Wording(f"pass method={other!r}", f"use --method {other}")
            raise DataError("a learning rate and steps are for descent.", [remedy])
        return self._replace(name=name)

    def fit(self, blocks: Iterable[Samples]) -> Fitted:
        """The model of these rows. The normal equation keeps none of them in memory."""
        if self.name == "normal":
            return solve_moments(moments_of(blocks), intercept=self.intercept, ridge=self.penalty)
        samples, rate = as_one(blocks), self.learning_rate
        if self.name == "descent":
            options = rate, self.steps, None, self.on_step
            return fit_descent(samples, self.intercept, self.penalty, *options)
        classes = levels_of(samples.y, declared=self.classes)
        if self.name == "logistic":
            return fit_logistic(samples, classes, self.penalty)
        return fit_softmax(samples, classes, self.penalty, rate, self.steps, self.on_step)
