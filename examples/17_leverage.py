# %% [markdown]
# # 17. Can one row move the whole line?
#
# A row that is far from the others can. It pulls the line so close that its own residual hides it.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import rounded, show
from tinyreg.io import plot_fit
from tinyreg.textbook import Matrix, leverages, normal_equation, powers, residuals

# %% [markdown]
# Five points lie on y = 2x. The sixth is far to the right, and its y was typed as 4 for 40. The
# slope falls to −0.033, and yet that point has the smallest residual of all but one.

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
# X alone. The leverages add up to the number of columns, and this one point has 0.967 of them.

# %%
h = leverages(X)
print("leverages:", rounded(h, 3), " sum:", rounded([sum(h)]))

# %% [markdown]
# Divide a residual by 1 − h, and you have the residual from a line that was fitted without that
# row. Now the slip stands out, at 36.

# %%
print("left out: ", rounded([r_i / (1 - h_i) for r_i, h_i in zip(r, h)], 3))

without_last = normal_equation(Matrix(X.rows[:-1]), y[:-1])
print("the last row, by fitting again:", rounded(residuals(X, y, without_last)[-1:], 3))

# %% [markdown]
# The library's `influence` has the leverages, and Cook's distance, which is how far all the
# predictions move when a row is left out. Its residuals are y − ŷ, so their signs are the opposite
# of ours (lesson 12).

# %%
model = tinyreg.normal_equation(x, y)
for name, column in model.influence(x, y).items():
    print(f"{name:>14}: {rounded(column, 3)}")
show(plot_fit(model, x, y), "leverage.svg")

# %% [markdown]
# **Try:** Change `y = [2, 4, 6, 8, 10, 4]` to `y = [2, 4, -30, 8, 10, 40]`, which moves the same
# slip to the third point. Can it still hide?
#
# **Read next:** [inference.py](../tinyreg/textbook/inference.py).
#
# **Answer:** No. That point's leverage is only 0.199, so the line stays near the others, with a
# slope of 2.41, and leaves it a residual of 28.8.
