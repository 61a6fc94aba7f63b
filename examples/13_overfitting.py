# %% [markdown]
# # 13. Can a model fit too well?
#
# Yes. With enough columns it fits the noise too, and the noise will be different next time.

# %%
import math
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import show
from tinyreg.io import plot_fit
from tinyreg.textbook import loss, powers, residuals, ridge_regression

# %% [markdown]
# We make up 12 noisy points on a wave to fit, and 200 more to judge the fit by.

# %%
chance = random.Random(0)


def sample(n: int) -> tuple[list[float], list[float]]:
    x = [2 * i / (n - 1) - 1 for i in range(n)]  # from -1 to 1, so the powers are of like size
    return x, [math.sin(3 * x_i) + chance.random() - 0.5 for x_i in x]


x, y = sample(12)
new_x, new_y = sample(200)


def report(degree: int, penalty: float) -> None:
    theta = ridge_regression(powers(x, degree), y, penalty)
    seen = loss(residuals(powers(x, degree), y, theta))
    new = loss(residuals(powers(new_x, degree), new_y, theta))
    largest = max(abs(value) for value in theta)
    losses = f"loss {seen:.3f}, on new points {new:.3f}"
    print(f"degree {degree:2}, ridge {penalty:<6}: {losses}, largest coefficient {largest:.1f}")


# %% [markdown]
# With no penalty, `ridge_regression` is least squares. Each rise in degree lowers the loss on our
# points, until degree 11 passes through them all. On new points the cubic has a loss of 0.094, and
# degree 11 has 3.33. That is **overfitting**.

# %%
for degree in (1, 3, 7, 11):
    report(degree, penalty=0)

columns = tinyreg.polynomial_features(x, 11)
show(plot_fit(tinyreg.normal_equation(columns, y), columns, y), "overfit.svg")

# %% [markdown]
# Those swings take huge coefficients, up to 2208, which nearly cancel. A **ridge** adds
# penalty·(θ₁² + θ₂² + …) to the sum of squares, so a coefficient must earn its size. A small one
# brings degree 11 down to 0.102 on new points, nearly as good as the cubic.

# %%
for penalty in [0.01]:
    report(11, penalty)

# %% [markdown]
# The library calls the penalty `ridge`.

# %%
model = tinyreg.normal_equation(columns, y, ridge=0.01)
print(f"the library's largest coefficient: {max(abs(value) for value in model.coefficients):.1f}")
show(plot_fit(model, columns, y), "ridge.svg")

# %% [markdown]
# **Try:** Change `[0.01]` to `[1e-6, 1e-4, 0.01, 1, 100]`. Which does best on the new points?
#
# **Read next:** [ridge.py](../tinyreg/textbook/ridge.py).
#
# **Answer:** The middle one, with 0.102. The least gives 0.120. The greatest flattens the wave too,
# and gives 0.498: that is underfitting.
