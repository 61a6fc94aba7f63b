# %% [markdown]
# # 17. Can one row move the whole line?
#
# A row that is far from the others can. It pulls the line so close that its own residual is small.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import rounded, show
from examples.drawing import dots, line, picture
from tinyreg.textbook import Matrix, leverages, normal_equation, powers, residuals

# %% [markdown]
# Five points lie on y = 2x. The sixth is far to the right, and its y was typed as 4 for 40. The
# slope falls to −0.033, and yet that point has the second smallest residual.

# %%
x = [1, 2, 3, 4, 5, 20]
y = [2, 4, 6, 8, 10, 4]
X = powers(x, 1)

theta = normal_equation(X, y)
r = residuals(X, y, theta)
print("theta:    ", rounded(theta, 3))
print("residuals:", rounded(r, 3))

# %% [markdown]
# A row's **leverage**, h, is how far its prediction rises when its own y rises by 1. It depends on
# X alone. Each leverage is between 0 and 1, and they add up to the number of columns, which is 2.
# This one point has 0.967 of that 2, and the other five share the rest.

# %%
h = leverages(X)
print("leverages:", rounded(h, 3), " sum:", rounded([sum(h)]))

# %% [markdown]
# Divide a residual by 1 − h, and you have the residual from a line that was fitted without that
# row. Now the mistake is clear: its residual is 36.

# %%
print("left out: ", rounded([r_i / (1 - h_i) for r_i, h_i in zip(r, h)], 3))

without_last = normal_equation(Matrix(X.rows[:-1]), y[:-1])
print("the last row, by fitting again:", rounded(residuals(X, y, without_last)[-1:], 3))

marks = {
    "the points": dots(x, y),
    "fitted to all six": line(x, X.times(theta)),
    "fitted without the last": line(x, X.times(without_last)),
}
show(picture("What the last point does to the line", "x", "y", marks), "leverage.svg")

# %% [markdown]
# The library's `influence` has the leverages, and Cook's distance, which is how far all the
# predictions move when a row is left out. Its residuals are y − ŷ, so their signs are the opposite
# of ours (lesson 12).

# %%
model = tinyreg.normal_equation(x, y)
for name, column in model.influence(x, y).items():
    print(f"{name:>14}: {rounded(column, 3)}")

# %% [markdown]
# **Try:** Change `y = [2, 4, 6, 8, 10, 4]` to `y = [2, 4, -30, 8, 10, 40]`, which moves the same
# mistake to the third point. Is its residual still small?
#
# **Read next:** [inference.py](../tinyreg/textbook/inference.py).
#
# **Answer:** No. That point's leverage is only 0.199, so it cannot pull the line close to itself.
# It does lower the line, so the other residuals grow too, to as much as 8.0. But its own residual
# is 28.8, which is by far the largest.
