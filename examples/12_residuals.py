# %% [markdown]
# # 12. Is a straight line the right shape?
#
# R² cannot tell you, but the residuals can. If the model is right they look like noise, so a
# pattern in them is one that the model lacks.

# %%
import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, rounded, show
from tinyreg.io import plot_residuals
from tinyreg.textbook import Matrix, normal_equation, r_squared, residuals
from tinyreg.textbook.vectors import Vector


def by_thickness(r: Vector) -> str:
    """The mean residual of the 6 thinnest trees, the 19 in the middle, and the 6 thickest."""
    return rounded([sum(group) / len(group) for group in (r[:6], r[6:25], r[25:])], 2)


# %% [markdown]
# A line through the cherry trees has an R² of 0.948. But the file lists the trees by diameter, so
# we can average the residuals at each end. The line is too low for the thinnest and the thickest,
# by 2.5 and 2.7 cubic feet, and too high between.

# %%
trees = data("trees")
rows = list(zip(trees["diameter"], trees["height"]))
X, y = Matrix([[1, d, h] for d, h in rows]), trees["volume"]

r = residuals(X, y, normal_equation(X, y))
print(f"straight: R-squared {r_squared(y, r):.3f}, mean residuals {by_thickness(r)}")

# %% [markdown]
# **The sign differs.** The textbook's residual is Xθ − y, the prediction minus the truth, so that
# the gradient has no minus sign. Statisticians write y − ŷ, the truth minus the prediction, and so
# do the library's plots and tables. The squares are the same. So in this plot the ends are high.

# %%
straight = tinyreg.fit("volume ~ diameter + height", trees)
show(plot_residuals(straight, trees), "straight.svg")

# %% [markdown]
# A trunk is nearly a cone, whose volume is a constant times diameter²·height. Logs turn that
# product into a sum, which a line can fit. The slopes are then the powers, and they come out at
# 1.98 and 1.12, near a cone's 2 and 1. Most of the bend has gone from the residuals.

# %%
X = Matrix([[1, math.log(d), math.log(h)] for d, h in rows])
theta = normal_equation(X, [math.log(volume) for volume in y])

r = [math.exp(predicted) - volume for predicted, volume in zip(X.times(theta), y)]  # in cubic feet
print(f"in logs: theta = {rounded(theta)}, mean residuals {by_thickness(r)}")

# %% [markdown]
# In the library, a formula makes the columns.

# %%
model = tinyreg.fit("log(volume) ~ log(diameter) + log(height)", trees)
print(model)
show(plot_residuals(model, trees), "logs.svg")

# %% [markdown]
# **Try:** Change `math.log(d)` to `math.log(d / 12)`, which has the diameter in feet, like the
# height. Which coefficients move?
#
# **Read next:** [least_squares.py](../tinyreg/textbook/least_squares.py).
#
# **Answer:** Only the intercept, to −1.705: a change of units multiplies, and in logs that is an
# addition.
