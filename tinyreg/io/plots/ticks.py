"""An axis's ticks, which go on round numbers: steps of 1, 2 or 5 times a power of ten.

>>> axis = linear_axis([0.13, 0.88])
>>> [label for _, label in axis.ticks]
['0.2', '0.4', '0.6', '0.8']
"""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ...numerics.exact import decimal_digits, to_float
from ...textbook.vectors import Vector


class Axis(NamedTuple):
    """The values at the two ends, and each tick's value and label."""

    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    def share(self, value: float) -> float:
        """How far along a value lies: 0 at the low end, and 1 at the high."""
        return (value - self.low) / (self.high - self.low)


def linear_axis(values: Vector) -> Axis:
    """An axis that holds the values, with a little room at each end."""
    low, high = _with_room(min(values), max(values))
    with decimal_digits(40):
        step = _round_step(high - low)
        first, last = math.ceil(Decimal(low) / step), math.floor(Decimal(high) / step)
        ticks = [(i * step).normalize() for i in range(first, last + 1)]
        labels = min(([f"{tick:{style}}" for tick in ticks] for style in "fe"), key=_width)
    return Axis(low, high, [(float(t), label if t else "0") for t, label in zip(ticks, labels)])


def log_axis(powers: Vector) -> Axis:
    """An axis for values that are the base-ten logarithms of what the labels show.

    >>> [label for _, label in log_axis([-2.0, 1.0]).ticks]
    ['0.01', '0.1', '1', '10']
    """
    middle, half = (max(powers) + min(powers)) / 2, max(0.5, (max(powers) - min(powers)) / 2)
    low, high = _with_room(middle - half, middle + half)
    with decimal_digits(40):
        step = max(1, int(_round_step(high - low)))
    ticks = [
        (power + math.log10(digit), _power_label(digit, power))
        for power in range(math.floor(low / step) * step, math.ceil(high) + 1, step)
        for digit in ([1, 2, 5] if high - low < 2.5 else [1])
    ]
    return Axis(low, high, [tick for tick in ticks if low <= tick[0] <= high])


def _power_label(digit: int, power: int) -> str:
    return f"{digit * 10.0**power:g}" if abs(power) < 4 else f"{digit}e{power}"


def _with_room(low: float, high: float) -> tuple[float, float]:
    room = (high - low) / 25 if high > low else abs(high) / 10 or 1
    room = max(room, 8 * math.ulp(high), 8 * math.ulp(low))
    to_float(high - low + 2 * room)  # this raises an error if the length overflows
    return to_float(low - room), to_float(high + room)


def _round_step(length: float) -> Decimal:
    """The smallest round step that is at least a seventh of the length."""
    least = Decimal(length) / 7
    steps = (Decimal(digit).scaleb(least.adjusted()) for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= least)


def _width(labels: Sequence[str]) -> int:
    """The longest label's length. All lengths up to 8 count as equally good."""
    return max(8, *map(len, labels))
