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
from examples.common import data, rounded
from tinyreg.textbook import Matrix, bootstrap, normal_equation, residuals, standard_errors
from tinyreg.textbook.vectors import Vector, dot

trees = data("trees")
rows = list(zip(trees["diameter"], trees["height"]))
X, y = Matrix([[1, d, h] for d, h in rows]), trees["volume"]

# %% [markdown]
# Suppose that a volume is a true line plus noise. We estimate the noise's standard deviation, σ,
# from the residuals. The fit has bent towards the noise, so we divide by the rows less the columns,
# rather than by the rows. σ is 3.88 cubic feet.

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
# A formula gives that with no pretending: the roots of the diagonal of σ²(XᵀX)⁻¹. So each inch of
# diameter adds 4.71 cubic feet, give or take 0.264.

# %%
print("formula:  ", rounded(standard_errors(X, y)))

# %% [markdown]
# The **bootstrap** makes its forests by drawing from our own trees, with replacement. It needs no
# formula, and does not suppose that a line is right. Here it is a little less sure, at 0.299, since
# a line is not quite right (lesson 12).

# %%
print("bootstrap:", spread(bootstrap(normal_equation, X, y, repeats=1000)))

# %% [markdown]
# The library's summary has the formula's.

# %%
print("library:  ", rounded(tinyreg.normal_equation(rows, y).summary().standard_errors))

# %% [markdown]
# **Try:** Change `chance.gauss(0, sigma)` to `chance.choice([-sigma, sigma])`. That noise has the
# same size, but is nothing like a bell. Does the formula still hold?
#
# **Read next:** [inference.py](../tinyreg/textbook/inference.py).
#
# **Answer:** Yes: the slope for diameter varies by 0.27. The formula needs only that each row's
# noise is independent, and of one variance.
