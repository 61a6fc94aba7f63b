# %% [markdown]
# # 20. Between which values does the true slope lie?
#
# We can never be certain. But a **95% confidence interval** comes from a method that contains the
# true value in 95 of every 100 data sets.

# %%
import math
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, rounded, show
from examples.drawing import dots, evenly_spaced, line, lines, picture, sticks
from tinyreg.textbook import (
    covariance,
    normal_equation,
    p_value,
    powers,
    residuals,
    standard_errors,
)
from tinyreg.textbook.vectors import Vector, dot

trees = data("trees")
diameter, y = trees["diameter"], trees["height"]
X = powers(diameter, 1)
df = len(y) - 2

# %% [markdown]
# We predict a tree's height from its diameter. Our slope differs from the true slope by some number
# of standard errors, and that number follows Student's curve (lesson 16). So we need the t beyond
# which only 5 in 100 such numbers lie: the t whose p-value is 0.05.
#
# `p_value` falls as t rises, so we can find that t by **bisection**. Take a range that contains it,
# try the middle, and keep the half that still contains it. The answer is 2.045.

# %%
level = 0.95
low, high = 0.0, 100.0
for _ in range(25):
    middle = (low + high) / 2
    if p_value(middle, df) > 1 - level:
        low = middle
    else:
        high = middle
t = high
print(f"t = {t:.3f} for {level:.0%}, where p = {p_value(t, df):.2f}")

# %% [markdown]
# The interval reaches t standard errors to each side of our slope. Each inch of diameter goes with
# 1.05 feet of height, and the interval is from 0.395 to 1.71.


# %%
def slope_interval(y: Vector) -> tuple[float, float]:
    slope, error = normal_equation(X, y)[1], standard_errors(X, y)[1]
    return slope - t * error, slope + t * error


theta = normal_equation(X, y)
print(f"slope {theta[1]:.3g}, interval {rounded(slope_interval(y), 3)}")

# %% [markdown]
# To test the method, pretend that our line is the true one, as in lesson 15. Make 100 forests with
# new noise, and find the interval of each. We expect about 5 of them to miss the true slope. The
# count is itself a matter of chance, and is nearly always between 1 and 10. Here it is 2.
#
# The true slope never moves. It is the intervals that move. A real study has only one of these
# intervals, and cannot know whether that one misses.

# %%
r = residuals(X, y, theta)
sigma = math.sqrt(dot(r, r) / df)

chance = random.Random(0)
hits, misses = [], []
for forest in range(1, 101):
    low, high = slope_interval([true + chance.gauss(0, sigma) for true in X.times(theta)])
    if low <= theta[1] <= high:
        hits.append((forest, low, high))
    else:
        misses.append((forest, low, high))
print(f"{len(misses)} of 100 intervals miss the true slope")

marks = {
    "contains it": sticks(hits),
    "misses it": sticks(misses),
    "the true slope": line([1, 100], [theta[1], theta[1]]),
}
show(picture(f"100 intervals at {level:.0%}", "forest", "slope", marks), "intervals.svg")

# %% [markdown]
# A prediction has an interval too. Write x for a row of X, and C for the covariance of θ. That
# is the matrix σ²(XᵀX)⁻¹ of lesson 15. Take it on trust that the prediction x·θ has the variance
# x·Cx. That gives an interval for the **mean** height of all trees of one diameter.
#
# One **new tree** is not at that mean, because it has noise of its own. Independent variances add,
# so its variance is x·Cx + σ². More rows shrink the first term towards 0, but they never shrink σ².
# So a new y needs a wider interval, which is called a **prediction interval**.
#
# At 16 inches, the interval for the mean is from 76.2 to 81.6 feet. For one new tree it is from
# 67.3 to 90.6 feet.

# %%
C = covariance(X, y)


def height_interval(inches: float, noise_variance: float) -> tuple[float, float]:
    x = [1, inches]
    error = math.sqrt(dot(x, C.times(x)) + noise_variance)
    return dot(x, theta) - t * error, dot(x, theta) + t * error


print("the mean:  ", rounded(height_interval(16, 0), 3))
print("a new tree:", rounded(height_interval(16, sigma**2), 3))

# %% [markdown]
# Many of our own trees are outside the interval for the mean. All are inside the prediction
# interval.

# %%
along = evenly_spaced(8, 21)
marks = {
    "the trees": dots(diameter, y),
    "the mean": lines(along, zip(*[height_interval(d, 0) for d in along]), width=2),
    "a new tree": lines(along, zip(*[height_interval(d, sigma**2) for d in along]), width=2),
}
show(picture(f"Two {level:.0%} intervals for height", "diameter", "height", marks), "bands.svg")

# %% [markdown]
# The library's summary has all three intervals.

# %%
summary = tinyreg.normal_equation(diameter, y).summary()
print("the library's slope:   ", rounded(summary.confidence_intervals(level)[1], 3))
print("the library's mean:    ", rounded(summary.mean_intervals([16], level)[0], 3))
print("the library's new tree:", rounded(summary.prediction_intervals([16], level)[0], 3))

# %% [markdown]
# **Try:** Change `level = 0.95` to `level = 0.5`. The intervals become narrower. What is lost?
#
# **Read next:** [inference.py](../tinyreg/textbook/inference.py).
#
# **Answer:** Now t is 0.683, so each interval is a third as wide. But 46 of the 100 miss the true
# slope. With the same rows, an interval can be narrower only by being wrong more often.
