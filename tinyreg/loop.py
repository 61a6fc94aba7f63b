"""How do you find the bottom of a valley in fog? Feel the slope, step down it, and repeat.

An objective is a function from θ to its loss and its gradient. This one is (θ − 3)²:

>>> def valley(theta):
...     miss = theta[0] - 3
...     return miss * miss, [2 * miss]
>>> descend(valley, start=[1.0], learning_rate=0.25, steps=3)
Descent(theta=(2.75,), losses=(4.0, 1.0, 0.25, 0.0625))
"""

import math
import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple, Optional

from .errors import ConvergenceError, DataError, DivergenceError, TinyregError, within_floats
from .inputs.checks import checked_count, checked_option
from .numerics.exact import to_float
from .textbook.descent import step_downhill
from .textbook.vectors import Vector, dot

Theta = tuple[float, ...]
Objective = Callable[[Theta], tuple[float, Vector]]
OnStep = Callable[[int, Vector, float], object]  # given the step's number, θ and the loss
Path = Iterator[tuple[Theta, float, Vector]]  # θ, its loss and its gradient, step after step


class Descent(NamedTuple):
    """Where descent ended, and the loss after each number of steps from 0 up."""

    theta: Theta
    losses: tuple[float, ...]


def plain_steps(objective: Objective, theta: Theta, rate: float) -> Path:
    """The textbook's rule: θ ← θ − rate·∇L, for all the parameters at once."""
    while True:
        loss, gradient = objective(theta)
        yield theta, loss, gradient
        theta = tuple(step_downhill(theta, gradient, rate))


def momentum_steps(objective: Objective, theta: Theta) -> Path:
    """Descent that needs no tuning: Nesterov's momentum, at a rate that follows the curvature.

    The velocity gathers the steps so far: v ← v − rate·∇L, and then θ ← θ − rate·∇L + v.
    """
    rate, at_rest = 0.5, [0.0] * len(theta)
    velocity = at_rest
    loss, gradient = objective(theta)
    yield theta, loss, gradient
    while True:
        faster = [v - rate * slope for v, slope in zip(velocity, gradient)]
        uphill = dot(faster, gradient) > 0
        if uphill:  # momentum has carried us past the bottom, so stop and start afresh
            faster = at_rest
        ahead = tuple([t - rate * slope + v for t, slope, v in zip(theta, gradient, faster)])
        loss, gradient_ahead = objective(ahead)
        distance = math.dist(ahead, theta)
        curvature = math.dist(gradient_ahead, gradient) / distance if distance else 0.0
        if rate * curvature > 1:  # too long a step for so sharp a bend: take it again, shorter
            rate = max(0.7 / curvature, rate / 10)  # the bend may be sharp only far away
            continue
        theta, gradient, velocity = ahead, gradient_ahead, faster
        yield theta, loss, gradient
        if uphill:  # the ground may be flatter here
            rate *= 2


def descend(
    objective: Objective,
    start: Vector,
    learning_rate: Optional[float] = None,
    *,
    steps: Optional[int] = None,
    tolerances: Vector = (),
    max_steps: int = 100_000,
    allowed_rise: float = 0.0,
    on_step: Optional[OnStep] = None,
) -> Descent:
    """Walk downhill from `start`: for `steps` steps, or until each slope is within its tolerance.

    At a given learning rate, a loss that rises by more than `allowed_rise` is an error.
    """
    start, tolerances = tuple(start), tolerances or [1e-10] * len(start)
    steps = None if steps is None else checked_count(steps, "steps")
    if on_step is not None and not callable(on_step):
        raise DataError("on_step cannot be called. Give a function of (step, theta, loss).")
    if learning_rate is None:
        path, allowed_rise = momentum_steps(objective, start), math.inf
    else:
        with within_floats("learning_rate"):
            rate = to_float(checked_option(learning_rate, "learning_rate", positive=True))
        path = plain_steps(objective, start, rate)
    losses: list[float] = []
    least = math.inf
    for step, (theta, loss, gradient) in enumerate(path):
        # Near the bottom, rounding alone makes the loss wobble a little.
        if not math.isfinite(loss) or loss > least + 1e-7 * abs(least) + allowed_rise:
            raise _divergence(step, loss, losses)
        losses.append(loss)
        least = min(least, loss)
        if on_step and step:
            on_step(step, theta, loss)
        if step == steps or (steps is None and _flat(gradient, tolerances)):
            break
        if steps is None and step == max_steps:
            raise ConvergenceError(f"descent had not settled after {step:,} steps.", losses)
    return Descent(theta, tuple(losses))


def _flat(gradient: Vector, tolerances: Vector) -> bool:
    return all(map(operator.le, map(abs, gradient), tolerances))


def _divergence(step: int, loss: float, losses: list[float]) -> TinyregError:
    if not step:
        return DataError("the loss at the start is beyond the range of floats. Use smaller units.")
    if not math.isfinite(loss):
        return DivergenceError(
            f"the loss overflowed at step {step}: the rate is too large.", losses
        )
    message = f"the loss rose to {loss:.6g} at step {step}: the rate is too large."
    return DivergenceError(message, [*losses, loss])


def step_limit(work: int) -> int:
    """How many steps to allow, at this many multiplications each.

    A small problem gets 150,000, which take seconds. A larger one gets fewer steps but more time.
    """
    return max(2000, int(round(3e6 / math.sqrt(work + 400), -3)))
