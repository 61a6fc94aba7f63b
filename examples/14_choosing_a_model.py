# %% [markdown]
# # 14. Which of several models should we believe?
#
# The one that best predicts rows that it has not seen. Lesson 13 made up new rows. With real data,
# we hide some of those that we have.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data
from tinyreg.textbook import (
    Matrix,
    cross_validate,
    loss,
    normal_equation,
    powers,
    r_squared,
    residuals,
    standardise,
)

trees = data("trees")
diameter, height, y = trees["diameter"], trees["height"], trees["volume"]
x = standardise(diameter)  # so that its powers stay small enough for floats

# %% [markdown]
# Leave out one tree, fit the other 30, and predict its volume. Do that for each of the 31 in turn.
# The mean squared error is 20.57 for a line, where the line's own loss is only 16.91.

# %%
X = powers(x, 1)
errors = []
for i in range(len(y)):
    theta = normal_equation(Matrix(X.rows[:i] + X.rows[i + 1 :]), y[:i] + y[i + 1 :])
    errors.append(X.times(theta)[i] - y[i])

own = loss(residuals(X, y, normal_equation(X, y)))
print(f"a line: loss {own:.2f}, left out {loss(errors):.2f}")

# %% [markdown]
# That is **cross-validation**, with a fold for each row. With many rows, five or ten folds are
# quicker, and serve as well.
#
# R² rises with every degree, so it would choose the highest. The error on hidden trees is least for
# a parabola, at 11.93, and by degree 6 it is 3786.

# %%
print("degree   R-squared   left out")
for degree in range(1, 7):
    X = powers(x, degree)
    fitted = r_squared(y, residuals(X, y, normal_equation(X, y)))
    print(f"{degree:6} {fitted:11.6f} {cross_validate(normal_equation, X, y, folds=31):10.2f}")

# %% [markdown]
# The library cross-validates a formula.

# %%
error = tinyreg.cross_validate("volume ~ diameter + diameter^2", trees, folds=31)
print(f"the library, on a parabola in the diameter: {error:.2f}")

# %% [markdown]
# **Try:** Change `standardise(diameter)` to
# `standardise([d * d * h for d, h in zip(diameter, height)])`, which is in step with a cone's
# volume. Which degree wins now?
#
# **Read next:** [validation.py](../tinyreg/textbook/validation.py).
#
# **Answer:** The straight line, with 6.65. To know something about trees is worth more than any
# number of powers.
