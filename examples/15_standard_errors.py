# %% [markdown]
# # 15. How far would the line move, if we measured other trees?
#
# A coefficient's **standard error** says how far it typically is from the true value.

# %%
import random
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, rounded, show
from examples.drawing import line, lines, picture
from tinyreg.textbook import Matrix, bootstrap, normal_equation, residuals, standard_errors
from tinyreg.textbook.vectors import Vector, dot

trees = data("trees")
rows = list(zip(trees["diameter"], trees["height"]))
X, y = Matrix([[1, d, h] for d, h in rows]), trees["volume"]

# %% [markdown]
# Suppose that a volume is a true line plus noise. We estimate the noise's standard deviation, σ,
# from the residuals. The fit follows the noise a little, which shrinks the residuals. So we divide
# by the rows minus the columns, rather than by the rows. σ is 3.88 cubic feet.

# %%
theta = normal_equation(X, y)
r = residuals(X, y, theta)
n, columns = X.shape
sigma = (dot(r, r) / (n - columns)) ** 0.5
print(f"theta = {rounded(theta)}, sigma = {sigma:.3g}")

# %% [markdown]
# Now pretend that our line is the true one. Make 1,000 forests, each with new noise, and fit them
# all. The slope for diameter varies by about 0.26.


# %%
def spread(thetas: list[Vector]) -> str:
    return rounded([statistics.stdev(column) for column in Matrix(thetas).T.rows], 3)


chance = random.Random(0)
thetas = []
for _ in range(1000):
    new_y = [true + chance.gauss(0, sigma) for true in X.times(theta)]
    thetas.append(normal_equation(X, new_y))
print("new noise:", spread(thetas))

# %% [markdown]
# Here are the lines of the first 100 forests, for trees of the mean height. They are closest
# together at the mean diameter, and spread out towards the ends.

# %%
ends = [8, 21]
at_ends = Matrix([[1, d, statistics.mean(trees["height"])] for d in ends])
marks = {
    "100 fitted lines": lines(ends, [at_ends.times(each) for each in thetas[:100]]),
    "the true line": line(ends, at_ends.times(theta)),
}
show(picture("The slope for diameter varies little", "diameter", "volume", marks), "diameter.svg")

# %% [markdown]
# Here are the same fits along the other column, for trees of the mean diameter. The slope for
# height is small, so the same noise changes it by a much larger share.

# %%
ends = [63, 87]
at_ends = Matrix([[1, statistics.mean(trees["diameter"]), h] for h in ends])
marks = {
    "100 fitted lines": lines(ends, [at_ends.times(each) for each in thetas[:100]]),
    "the true line": line(ends, at_ends.times(theta)),
}
show(picture("The slope for height is less certain", "height", "volume", marks), "height.svg")

# %% [markdown]
# A formula gives those spreads from our one forest: the roots of the diagonal of σ²(XᵀX)⁻¹. Take it
# on trust here, since the textbook derives it. Each inch of diameter adds 4.71 cubic feet, with a
# standard error of 0.264.

# %%
print("formula:  ", rounded(standard_errors(X, y)))

# %% [markdown]
# The **bootstrap** makes its forests by drawing from our own trees, with replacement: a tree can
# be drawn twice. It needs no formula, and does not suppose that a line is right. Here its standard
# error is a little larger, 0.299, since a line is not quite right (lesson 12).

# %%
print("bootstrap:", spread(bootstrap(normal_equation, X, y, repeats=1000)))

# %% [markdown]
# The library's summary has the standard errors of the formula.

# %%
print("library:  ", rounded(tinyreg.normal_equation(rows, y).summary().standard_errors))

# %% [markdown]
# **Try:** Change `chance.gauss(0, sigma)` to `chance.choice([-sigma, sigma])`. That noise has the
# same size, but is not bell-shaped. Does the formula still hold?
#
# **Read next:** [inference.py](../tinyreg/textbook/inference.py).
#
# **Answer:** Yes: the slope for diameter varies by 0.27. The formula needs only that each row's
# noise is independent, and of one variance.
