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
from examples.common import data, show
from examples.drawing import line, picture
from tinyreg.textbook import (
    Matrix,
    cross_validate,
    loss,
    normal_equation,
    powers,
    r_squared,
    residuals,
    ridge_regression,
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
# quicker, and nearly as good.
#
# R² rises with every degree, so it would choose the highest. The error on hidden trees is least for
# a parabola, at 11.93, and by degree 6 it is 3786.

# %%
degrees = range(1, 7)
fitted, held_out = [], []
print("degree   R-squared   left out")
for degree in degrees:
    X = powers(x, degree)
    r = residuals(X, y, normal_equation(X, y))
    fitted.append(loss(r))
    held_out.append(cross_validate(normal_equation, X, y, folds=31))
    print(f"{degree:6} {r_squared(y, r):11.6f} {held_out[-1]:10.2f}")

marks = {"on the fitted rows": line(degrees, fitted), "on rows left out": line(degrees, held_out)}
title = "Only the error on rows that were left out rises again"
show(picture(title, "degree", "mean squared error", marks, y_range=(0, 40)), "errors.svg")

# %% [markdown]
# Cross-validation can choose a ridge's penalty too. `cross_validate` needs a function of X and y
# alone, but `ridge_regression` takes a penalty as well. `lambda X, y: ...` makes a short function
# of X and y, which passes the penalty on.
#
# We keep degree 6, and standardise each power, so that the penalty treats them alike.
# A penalty of 1 is best, with an error of 16.00. That is far better than no ridge, but the parabola
# is better still.

# %%
ones, *columns = powers(x, 6).T.rows
Z = Matrix([ones] + [standardise(column) for column in columns]).T


def error_with(penalty: float) -> float:
    return float(cross_validate(lambda X, y: ridge_regression(X, y, penalty), Z, y, folds=31))


for penalty in (0.01, 0.1, 1, 10, 100):
    print(f"degree 6, ridge {penalty:<4}: left out {error_with(penalty):.2f}")

# %% [markdown]
# The library cross-validates a formula.

# %%
error = tinyreg.cross_validate("volume ~ diameter + diameter^2", trees, folds=31)
print(f"the library, on a parabola in the diameter: {error:.2f}")

# %% [markdown]
# **Try:** Change `standardise(diameter)` to
# `standardise([d * d * h for d, h in zip(diameter, height)])`, which is proportional to a cone's
# volume. Which degree wins now?
#
# **Read next:** [validation.py](../tinyreg/textbook/validation.py).
#
# **Answer:** The straight line, with 6.65. One column that comes from knowledge of trees predicts
# better than any of the polynomials in the diameter.
