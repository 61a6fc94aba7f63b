# %% [markdown]
# # 6. Can descent learn from its earlier steps?
#
# Columns that rise together make a narrow valley, in any units. Descent bounces from wall to wall,
# and creeps along the floor.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, show
from tinyreg.io import plot_losses
from tinyreg.textbook import Matrix, gradient, loss, normal_equation, residuals
from tinyreg.textbook.descent import step_downhill
from tinyreg.textbook.vectors import Vector

iris = data("iris")
rows = list(zip(iris["sepal_width"], iris["petal_length"], iris["petal_width"]))
X, y = Matrix([[1, *row] for row in rows]), iris["sepal_length"]
best = normal_equation(X, y)

# %% [markdown]
# With **momentum**, each step keeps a share of the one before. Across the valley the slopes change
# sign, and cancel. Along the floor they agree, and add up. A momentum of 0 is plain descent.
#
# After 1,000 steps at the same rate, plain descent is 0.29 from the answer, and with momentum it is
# only 0.0005 from it.


# %%
def distance(theta: Vector) -> float:
    return float(max(abs(a - b) for a, b in zip(theta, best)))


curves = {}
for momentum in (0, 0.9):
    theta: Vector = [1, 1, 1, 1]
    velocity: Vector = [0, 0, 0, 0]
    losses = []
    for _ in range(1000):
        r = residuals(X, y, theta)
        losses.append(loss(r))
        velocity = [momentum * v + slope for v, slope in zip(velocity, gradient(X, r))]
        theta = step_downhill(theta, velocity, 0.035)
    curves[f"momentum {momentum}"] = losses[:200]
    print(f"momentum {momentum}: off by {distance(theta):.2g}")

show(plot_losses(curves), "momentum.svg")

# %% [markdown]
# The library takes the idea further, with a method called L-BFGS. From the way in which the
# gradient changed over its last few steps, it estimates the shape of the valley, and aims for the
# bottom. It needs neither a rate nor a momentum.

# %%
model = tinyreg.gradient_descent(rows, y)
print(f"L-BFGS: off by {distance(model.theta):.0e} after {len(model.losses) - 1} steps")

# %% [markdown]
# **Try:** Change `(0, 0.9)` to `(0, 0.999)`. Is more momentum always better?
#
# **Read next:** [descent.py](../tinyreg/textbook/descent.py).
#
# **Answer:** No. With almost no friction, θ swings past the answer again and again. It ends 0.77
# away, which is worse than with none.
