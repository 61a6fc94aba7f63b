"""L-BFGS: descent that learns the Hessian from its own steps, and so needs no learning rate.

If the loss is steep in one direction and flat in another, no one rate suits both.
After 100 of the textbook's steps, the second coefficient is still far from 1:

>>> from itertools import islice
>>> from tinyreg import textbook
>>> X, y = textbook.Matrix([[1, 0], [0, 0.01]]), [1, 0.01]
>>> [round(value, 2) for value in textbook.gradient_descent(X, y, 1, steps=100)]
[1.0, 0.01]
>>> def objective(theta):
...     r = textbook.residuals(X, y, theta)
...     return textbook.loss(r), textbook.gradient(X, r)
>>> tenth = list(islice(lbfgs_steps(objective, (0.0, 0.0)), 10))[-1]
>>> [round(value, 2) for value in tenth.theta]
[1.0, 1.0]

Newton's method would step by −H⁻¹·∇L, where the Hessian H holds the second derivatives. A step s
changes the gradient by about H·s, so every step gives information on H. L-BFGS (limited-memory
Broyden-Fletcher-Goldfarb-Shanno) estimates H⁻¹·∇L from the latest steps, and never forms H.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..textbook.descent import step_downhill
from ..textbook.vectors import Vector, dot, scale, subtract

Theta = tuple[float, ...]
Objective = Callable[[Theta], tuple[float, Vector]]  # from θ to its loss and its gradient

MEMORY = 30  # steps
MAX_TRIALS = 100  # rates in one line search. Each can be ten times the last, or a tenth of it.
FLATTER = 0.9  # a step must end where the slope is at most this share of what it was
ROUNDING = 1e-7  # the share by which rounding error alone may raise a loss


class Point(NamedTuple):
    """A θ, with the loss and the gradient there."""

    theta: Theta
    loss: float
    gradient: Vector


class Secant(NamedTuple):
    """A step s, the change H·s that it made in the gradient, and their dot product."""

    step: Vector
    change: Vector
    product: float


def lbfgs_steps(objective: Objective, theta: Theta, allowed_rise: float = 0.0) -> Iterator[Point]:
    """The start, and the point after each step, until no step can be found."""
    here = _point(objective, theta)
    allowed_rise += 1e-14 * abs(here.loss)  # a loss near 0 may be a difference of large terms
    memory: deque[Secant] = deque(maxlen=MEMORY)
    yield here
    while True:
        uphill = inverse_hessian_times(here.gradient, memory)
        ahead = line_search(objective, here, uphill, allowed_rise)
        if ahead is None:
            if not memory:
                return
            memory.clear()  # the estimate of H may be at fault, so try the gradient itself
            continue
        step, change = subtract(ahead.theta, here.theta), subtract(ahead.gradient, here.gradient)
        if dot(step, change) > 0:  # only rounding can make this false
            memory.append(Secant(step, change, dot(step, change)))
        here = ahead
        yield here


def inverse_hessian_times(v: Vector, memory: Sequence[Secant]) -> Vector:
    """H⁻¹·v, for an H that agrees with the remembered steps. This is the two-loop recursion.

    If a step of 1 raised the gradient by 4, then H is 4:

    >>> inverse_hessian_times([2], [Secant(step=[1], change=[4], product=4)])
    [0.5]
    """
    if not memory:
        return scale(1 / max(2, math.hypot(*v)), v)  # a first guess, and no longer than 1
    shares = []
    for step, change, product in reversed(memory):
        shares.append(dot(step, v) / product)
        v = step_downhill(v, change, shares[-1])
    # In directions that no step has tried, suppose that H is as it was along the latest step.
    size = math.hypot(*memory[-1].change)
    v = scale(memory[-1].product / size / size, v)
    for step, change, product in memory:
        v = step_downhill(v, step, dot(change, v) / product - shares.pop())
    return v


def line_search(
    objective: Objective, here: Point, uphill: Vector, allowed_rise: float
) -> Point | None:
    """A point θ − rate·uphill that is no higher and is flatter (Wolfe's conditions), or None.

    A rate of 1 is nearly always good enough. Otherwise the search uses the slope, because near the
    minimum the slope is still accurate when changes in the loss are lost to rounding.
    """
    ceiling = here.loss + ROUNDING * abs(here.loss) + allowed_rise
    descent = dot(here.gradient, uphill)  # how fast the loss falls as the rate grows from 0
    if not descent > 0:
        return None
    too_short, too_long, rate = 0.0, math.inf, 1.0
    for _ in range(MAX_TRIALS):
        trial = _point(objective, tuple(step_downhill(here.theta, uphill, rate)))
        slope = dot(trial.gradient, uphill) / descent  # 1 at the start, 0 at the minimum
        if trial.loss <= ceiling and abs(slope) <= FLATTER:
            return trial
        if trial.loss <= ceiling and slope > 0:
            too_short = rate
        else:
            too_long = rate
        lowest = rate / (1 - slope) if slope < 1 else math.inf  # if the loss is a parabola
        rate = _between(too_short, too_long, lowest)
    return None


def _point(objective: Objective, theta: Theta) -> Point:
    loss, gradient = objective(theta)
    return Point(theta, loss, list(gradient))  # a copy, since the objective may reuse its list


def _between(low: float, high: float, guess: float) -> float:
    """The guess, moved well inside the interval from low to high, so that the interval shrinks."""
    if high == math.inf:
        return min(guess, 10 * low)
    if not low <= guess < high:
        return (low + high) / 2
    margin = (high - low) / 10
    return min(max(guess, low + margin), high - margin)
