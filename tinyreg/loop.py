"""Descent's loop: it stops at the minimum, reports each step, and detects divergence.

The textbook never checks the loss. At too large a rate, it returns nonsense:

>>> from tinyreg import textbook
>>> textbook.gradient_descent(textbook.Matrix([[1]]), [3], learning_rate=2, steps=1000)
[nan]

`descend` watches the loss, and its stopping rule is a tolerance on the gradient. It takes any
objective, which is a function from θ to its loss and its gradient. This one is (θ − 3)²:

>>> def valley(theta):
...     return (theta[0] - 3) ** 2, [2 * (theta[0] - 3)]
>>> descend(valley, start=[1.0], learning_rate=0.25, steps=3)
Descent(theta=(2.75,), losses=(4.0, 1.0, 0.25, 0.0625))
>>> descend(valley, start=[1.0], learning_rate=2)
Traceback (most recent call last):
tinyreg.errors.DivergenceError: the loss rose to 36 at step 1. Lower the learning rate, ...
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .errors import ConvergenceError, DataError, DivergenceError, ShapeError, Wording, within_floats
from .inputs.checks import checked_count, checked_option, iterate
from .numerics.exact import to_float
from .numerics.lbfgs import ROUNDING, Objective, Theta, lbfgs_steps
from .textbook.descent import step_downhill
from .textbook.vectors import Vector

OnStep = Callable[[int, Vector, float], object]  # given the step's number, θ and the loss
Path = Iterator[tuple[Theta, float, Vector]]  # θ, its loss and its gradient, step after step

TOLERANCE = 1e-10
PASS_STEPS = Wording("pass steps=... to stop early", "pass --steps to stop early")
LEAVE_OUT_RATE = Wording("leave out learning_rate=...", "leave out --learning-rate")
LARGER_RIDGE = Wording("pass a larger ridge=...", "pass a larger --ridge")
LOWER_RATE = "lower the learning rate"
ALLOW_RISE = "pass allowed_rise=math.inf if the objective is noisy or not smooth"


class Descent(NamedTuple):
    """Where descent ended, and the loss after each number of steps from 0 up."""

    theta: Theta
    losses: tuple[float, ...]


def descend(
    objective: Objective,
    start: Vector,
    learning_rate: float | None = None,
    *,
    steps: int | None = None,
    tolerances: Vector = (),
    max_steps: int = 100_000,
    allowed_rise: float = 0.0,
    on_step: OnStep | None = None,
) -> Descent:
    """Walk downhill from `start`: for `steps` steps, or until the gradient is near 0.

    Each entry of the gradient, called a slope here, must be within its own tolerance.

    Given a learning rate, the steps are the textbook's, and a loss that rises by more than
    `allowed_rise` is an error. Given none, they are those of L-BFGS.
    """
    start = tuple(iterate(start, "start"))
    steps = None if steps is None else checked_count(steps, "steps")
    tolerances = _checked_tolerances(tolerances, start, TOLERANCE if steps is None else 0)
    limit = _from_zero_up(max_steps, "max_steps")
    allowed_rise = _from_zero_up(allowed_rise, "allowed_rise")
    if on_step is not None and not callable(on_step):
        raise DataError("on_step cannot be called. Give a function of (step, theta, loss).")
    if learning_rate is None:
        path = _lbfgs_path(objective, start, tolerances, allowed_rise, repeats=steps is not None)
        allowed_rise = math.inf  # the line search has checked the loss already
    else:
        path = _plain_steps(objective, start, learning_rate)
    losses: list[float] = []
    for step, (theta, loss, gradient) in enumerate(_watched(path, allowed_rise, losses)):
        if on_step and step:
            on_step(step, theta, loss)
        if step == steps or (steps is None and _flat(gradient, tolerances)):
            return Descent(theta, tuple(losses))
        if steps is None and step >= limit:
            raise ConvergenceError(f"descent had not settled after {step:,} steps.", losses)
    raise _stuck(losses)


def _watched(path: Path, allowed_rise: float, losses: list[float]) -> Path:
    """The same path, with each loss added to `losses`. A loss that rises too far is an error."""
    least = math.inf
    for theta, loss, gradient in path:
        _require_one_each("the gradient", gradient, theta)
        if not math.isfinite(loss) or loss > least + ROUNDING * abs(least) + allowed_rise:
            raise _divergence(loss, losses)
        losses.append(loss)
        least = loss if loss < least else least
        yield theta, loss, gradient


def _plain_steps(objective: Objective, theta: Theta, learning_rate: float) -> Path:
    """The textbook's rule: θ ← θ − rate·∇L, for all the parameters at once."""
    with within_floats("learning_rate"):
        rate = to_float(checked_option(learning_rate, "learning_rate", positive=True))
    while True:
        loss, gradient = objective(theta)
        yield theta, loss, gradient
        theta = tuple(step_downhill(theta, gradient, rate))


def _lbfgs_path(
    objective: Objective, theta: Theta, tolerances: Vector, allowed_rise: float, repeats: bool
) -> Path:
    """The steps of L-BFGS, until the gradient is flat. With `repeats`, that last θ then repeats.

    Further steps would only follow rounding error.
    """
    for point in lbfgs_steps(objective, theta, allowed_rise):
        yield point
        if _flat(point.gradient, tolerances):
            break
    while repeats:
        yield (point.theta, *objective(point.theta))


def _flat(gradient: Vector, tolerances: Vector) -> bool:
    return all(map(operator.le, map(abs, gradient), tolerances))


def _checked_tolerances(tolerances: Vector, start: Theta, default: float) -> Vector:
    given = [_from_zero_up(value, "tolerances") for value in iterate(tolerances, "tolerances")]
    _require_one_each("tolerances", given or start, start)
    return given or [default] * len(start)


def _from_zero_up(value: float, name: str) -> float:
    """An option that must be a number from 0 up, or infinity."""
    return math.inf if value == math.inf else checked_option(value, name)


def _require_one_each(what: str, values: Vector, start: Theta) -> None:
    if len(values) != len(start):
        problem = f"{what} has {len(values)} value(s), but start has {len(start)}."
        raise ShapeError(problem, ["give one for each parameter"])


def _divergence(loss: float, losses: list[float]) -> Exception:
    if not losses:
        return DataError("the loss at the start is beyond the range of floats. Use smaller units.")
    if not math.isfinite(loss):
        return DivergenceError(f"the loss overflowed at step {len(losses)}.", losses, [LOWER_RATE])
    problem = f"the loss rose to {loss:.6g} at step {len(losses)}."
    return DivergenceError(problem, [*losses, loss], [LOWER_RATE, ALLOW_RISE])


def _stuck(losses: list[float]) -> ConvergenceError:
    problem = f"descent had not settled after {len(losses) - 1:,} steps, and could go no lower."
    rough = "pass a learning_rate, steps and allowed_rise if the objective is noisy or not smooth"
    return ConvergenceError(problem, losses, ["check the gradient", "loosen the tolerances", rough])


def step_limit(work: int) -> int:
    """How many steps to allow, at this many multiplications each.

    A small problem gets 150,000, which take seconds. A larger one gets fewer steps but more time.
    """
    return max(2000, int(round(3e6 / math.sqrt(work + 400), -3)))
