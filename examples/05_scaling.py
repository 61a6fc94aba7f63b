# %% [markdown]
# # 5. Why is descent slow, even at its best rate?
#
# Often it is only because of the units in which the columns were measured.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, rounded, show
from tinyreg.io import plot_losses
from tinyreg.textbook import Matrix, gradient_descent, loss, normal_equation, residuals, standardise

# %% [markdown]
# We predict the volume of timber in cherry trees from their diameter and height. Every height is
# large, so its coefficient needs a tiny rate, and at that rate the intercept hardly moves. The
# least loss is 13.61. After 10,000 steps, at nearly the largest stable rate, descent is at 34.59.

# %%
trees = data("trees")
diameter, height, y = trees["diameter"], trees["height"], trees["volume"]
X = Matrix([[1, d, h] for d, h in zip(diameter, height)])

print(f"least loss {loss(residuals(X, y, normal_equation(X, y))):.4g}")
theta = gradient_descent(X, y, 0.00016, 10_000)
print(f"raw columns, 10,000 steps: loss {loss(residuals(X, y, theta)):.4g}")

# %% [markdown]
# To **standardise** a column, subtract its mean, and divide by its standard deviation. The columns
# then have one size, and none is nearly a multiple of the column of ones. The narrow valley becomes
# a round bowl, and 30 steps are enough.

# %%
Z = Matrix([[1, d, h] for d, h in zip(standardise(diameter), standardise(height))])

theta = gradient_descent(Z, y, 0.5, 30)
print(f"standardised, 30 steps: loss {loss(residuals(Z, y, theta)):.4g}")

raw = [loss(residuals(X, y, gradient_descent(X, y, 0.00016, steps))) for steps in range(31)]
scaled = [loss(residuals(Z, y, gradient_descent(Z, y, 0.5, steps))) for steps in range(31)]
show(plot_losses({"raw": raw, "standardised": scaled}), "scaling.svg")

# %% [markdown]
# It is the same line, in other units: the predictions are the same. The intercept is now the volume
# of an average tree, and each slope is the gain for one standard deviation.

# %%
print("theta:", rounded(theta))
print("first three trees, standardised:", rounded(Z.times(theta)[:3]))
print("first three trees, raw:         ", rounded(X.times(normal_equation(X, y))[:3]))

# %% [markdown]
# Given no rate, the library standardises the columns itself, and answers in your units.

# %%
print(tinyreg.gradient_descent({"diameter": diameter, "height": height}, y))

# %% [markdown]
# **Try:** Change `standardise(height)` to `standardise([h * 0.3048 for h in height])`, which
# measures the heights in metres rather than feet. What happens to θ?
#
# **Read next:** [features.py](../tinyreg/textbook/features.py).
#
# **Answer:** Nothing: it is still 30.171, 14.5346 and 2.12649. The standard deviation changes by
# the same factor as the heights, so a standardised column has no units.
