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
from examples.drawing import dots, line, picture
from tinyreg.textbook import loss, powers, residuals, ridge_regression

# %% [markdown]
# We make up 12 noisy points on a wave to fit, and 200 more to judge the fit by. A polynomial of
# degree 3 is a line in the columns 1, x, x² and x³, which `powers` makes.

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


def draw(title: str, penalty: float) -> str:
    """The fit of degree 11, beside the wave that made the points."""
    theta = ridge_regression(powers(x, 11), y, penalty)
    marks = {
        "the 12 points": dots(x, y),
        "the fit to x, x², …, x¹¹": line(new_x, powers(new_x, 11).times(theta)),
        "the true wave": line(new_x, [math.sin(3 * x_i) for x_i in new_x]),
    }
    return picture(title, "x", "y", marks, y_range=(-2.5, 2.5))


# %% [markdown]
# With no penalty, `ridge_regression` is least squares. Each rise in degree lowers the loss on our
# points, until degree 11 passes through them all. On new points the cubic has a loss of 0.094, and
# degree 11 has 3.33. That is **overfitting**.

# %%
for degree in (1, 3, 7, 11):
    report(degree, penalty=0)

show(draw("Degree 11 passes through every point, and misses the wave", penalty=0), "overfit.svg")

# %% [markdown]
# Those swings need huge coefficients, up to 2208, which nearly cancel. A **ridge** adds
# penalty·(θ₁² + θ₂² + …) to the sum of squares, so a coefficient can be large only if it helps
# the fit much. With a small penalty, degree 11 has a loss of 0.102 on new points. That is nearly as
# good as the cubic.

# %%
for penalty in [0.01]:
    report(11, penalty)

show(draw("With a ridge, degree 11 follows the wave", penalty=0.01), "ridge.svg")

# %% [markdown]
# The library calls the penalty `ridge`. It prints x² as `x^2`.

# %%
columns = tinyreg.polynomial_features({"x": x}, 11)
print(tinyreg.normal_equation(columns, y, ridge=0.01).table())

# %% [markdown]
# **Try:** Change `[0.01]` to `[1e-6, 1e-4, 0.01, 1, 100]`. Which does best on the new points?
#
# **Read next:** [ridge.py](../tinyreg/textbook/ridge.py).
#
# **Answer:** The middle one, with 0.102. The least gives 0.120. The greatest flattens the wave too,
# and gives 0.498: that is underfitting.
