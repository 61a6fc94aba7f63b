# %% [markdown]
# # 16. Could a slope be only chance?
#
# Even a column of random numbers gets a slope. A **p-value** says how often chance alone would give
# one as far from 0 as ours.

# %%
import math
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, show
from examples.drawing import area, evenly_spaced, histogram, line, picture, sticks
from tinyreg.textbook import Matrix, normal_equation, p_value, standard_errors
from tinyreg.textbook.inference import area_beyond
from tinyreg.textbook.vectors import Vector

trees = data("trees")
diameter, height, y = trees["diameter"], trees["height"], trees["volume"]

# %% [markdown]
# Given a tree's diameter, does its height tell us any more about its volume? Measure the slope in
# standard errors, and call that **t**. Height's is 2.61.


# %%
def t_of(column: Vector) -> float:
    X = Matrix([[1, d, value] for d, value in zip(diameter, column)])
    return float(normal_equation(X, y)[2] / standard_errors(X, y)[2])


t = t_of(height)
print(f"t = {t:.4f}")

# %% [markdown]
# Is that large? Put random numbers in place of the heights, 2,000 times, and count how often their
# t is as far from 0. The share that do is 0.014.

# %%
chance = random.Random(0)
useless = [t_of([chance.gauss(0, 1) for _ in y]) for _ in range(2000)]
print(f"as far from 0: {sum(abs(each) >= abs(t) for each in useless) / len(useless):.4f}")

# %% [markdown]
# Take it on trust that such t's follow **Student's curve**. Its shape depends on the degrees of
# freedom, which are the rows minus the columns. The area under its two tails, beyond −t and t,
# gives the share with no counting: 0.0145.
#
# That is how rarely a useless column would look so good. It is not the probability that height is
# useless, and it does not say that height matters much.

# %%
df = len(y) - 3
print(f"p = {p_value(t, df):.4f}, on {df} degrees of freedom")


# %% [markdown]
# The bars count our 2,000 t's, and the curve follows them. The p-value is the small shaded area at
# the two ends.


# %%
def student(ts: Vector) -> Vector:
    """The curve's height at each t, scaled so that the whole area under it is 1."""
    whole = 2 * math.sqrt(df) * area_beyond(0, df)
    return [(1 + each**2 / df) ** (-(df + 1) / 2) / whole for each in ts]


along, left, right = evenly_spaced(-4, 4), evenly_spaced(-4, -t), evenly_spaced(t, 4)
marks = {
    "useless columns": histogram(useless, width=0.25),
    "the two tails": area((left, student(left)), (right, student(right))),
    "Student's curve": line(along, student(along)),
    "±t": sticks([(-t, 0, 0.1), (t, 0, 0.1)]),
}
show(picture("The t of a column that is only chance", "t", "share per unit of t", marks), "t.svg")

# %% [markdown]
# The library's summary has t and p for every coefficient. Lesson 20 explains its 95% intervals.
# Below the table are figures for the whole model:
#
# - **Adjusted R²** is R², lowered a little for each column, since even a useless column raises R².
# - **F** tests all the slopes at once. Its p says how often useless columns would fit so well.
# - **AIC** and **BIC** add a cost for each coefficient to a measure of the error. They mean nothing
#   alone. Among models of the same y on the same rows, the lower value is better.

# %%
print(tinyreg.normal_equation({"diameter": diameter, "height": height}, y).summary())

# %% [markdown]
# **Try:** Change `t = t_of(height)` to `t = 2.048`, where p is one in twenty, the usual limit for
# "significant". How many of the useless columns pass it?
#
# **Read next:** [inference.py](../tinyreg/textbook/inference.py).
#
# **Answer:** A share of 0.049, or about one in twenty. So whoever tries twenty useless columns can
# expect to find one that is significant.
