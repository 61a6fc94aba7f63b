# %% [markdown]
# # 3. Can three measurements of an iris tell us the fourth?
#
# With several features the formula is the same. X only has more columns.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, rounded, show
from tinyreg.io import plot_fit
from tinyreg.textbook import Matrix, loss, normal_equation, r_squared, residuals

# %% [markdown]
# Each of 150 flowers is a row of X: a 1, whose coefficient is the intercept, and then its
# measurements. However many rows there are, XᵀX is small, and that is all that we invert.

# %%
iris = data("iris")
names = ["sepal_width", "petal_length", "petal_width"]
y = iris["sepal_length"]
X = Matrix([[1] + [iris[name][i] for name in names] for i in range(len(y))])

print(f"X has the shape {X.shape}, and X'X is\n{X.T @ X}")

# %% [markdown]
# The root of the loss is a typical residual: here 0.31 cm. **R²** compares the line's loss with
# the loss of guessing the mean for every flower. The line removes a share of 0.859 of that loss.

# %%
theta = normal_equation(X, y)
r = residuals(X, y, theta)

print("theta:", rounded(theta))
print(f"loss {loss(r):.6f}, its root {loss(r) ** 0.5:.2f}, R-squared {r_squared(y, r):.3f}")

# %% [markdown]
# Petal width has the coefficient −0.563. Do wider petals go with shorter sepals, then? Not on their
# own: alone, its slope is +0.888. **A coefficient says what its column adds when the other columns
# do not change.**

# %%
alone = Matrix([[1, width] for width in iris["petal_width"]])
print("petal width alone:", rounded(normal_equation(alone, y)))

# %% [markdown]
# The library adds the column of ones itself, and keeps the names.

# %%
features = {name: iris[name] for name in names}
model = tinyreg.normal_equation(features, y).replace(target="sepal_length")
print(model)
show(plot_fit(model, features, y), "fit.svg")

# %% [markdown]
# **Try:** Change `"petal_length", "petal_width"]` to `"petal_width"]`. What becomes of the sign of
# petal width?
#
# **Read next:** [matrix.py](../tinyreg/textbook/matrix.py).
#
# **Answer:** It turns positive, at 0.968. Wide petals are long too, so the coefficient of width now
# includes the effect of the length that was left out.
