# %% [markdown]
# # 6. Can descent learn from its earlier steps?
#
# Columns that rise together make a narrow valley, in any units. Descent crosses the valley from
# side to side, and moves only slowly along its floor.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, show
from examples.drawing import dots, line, picture
from tinyreg.textbook import Matrix, gradient, normal_equation, powers, residuals
from tinyreg.textbook.descent import step_downhill
from tinyreg.textbook.vectors import Vector

# %% [markdown]
# With **momentum**, each step keeps a share of the step before. Across the valley the slopes change
# sign, so they cancel. Along the floor they agree, so they add up.
# A momentum of 0 is plain descent.


# %%
def path(X: Matrix, y: Vector, start: Vector, rate: float, momentum: float) -> list[Vector]:
    """Theta at the start, and after each of 1,000 steps."""
    thetas = [start]
    velocity: Vector = [0] * len(start)
    for _ in range(1000):
        slopes = gradient(X, residuals(X, y, thetas[-1]))
        velocity = [momentum * v + slope for v, slope in zip(velocity, slopes)]
        thetas.append(step_downhill(thetas[-1], velocity, rate))
    return thetas


# %% [markdown]
# Here are the first 30 steps in the valley of lesson 1, at one rate. Plain descent is still
# crossing from side to side. With momentum the crossing soon ends, and θ gets farther.

# %%
marks = {}
for momentum in (0, 0.5):
    thetas = path(powers([1, 2, 3], 1), [2, 4, 6], [3, -1], 0.175, momentum)
    intercepts, slopes = Matrix(thetas[:31]).T.rows
    marks[f"momentum {momentum}"] = line(intercepts, slopes)
marks["the least loss"] = dots([0], [2])
show(picture("30 steps towards y = 2x", "intercept", "slope", marks), "valley.svg")

# %% [markdown]
# The valley for sepal length, from lesson 3, is narrower, so more momentum helps. After 1,000 steps
# at the same rate, plain descent is 0.29 from the answer. With momentum it is only 0.0005 from it.

# %%
iris = data("iris")
rows = list(zip(iris["sepal_width"], iris["petal_length"], iris["petal_width"]))
X, y = Matrix([[1, *row] for row in rows]), iris["sepal_length"]
best = normal_equation(X, y)


def distance(theta: Vector) -> float:
    return float(max(abs(a - b) for a, b in zip(theta, best)))


marks = {}
for momentum in (0, 0.9):
    distances = [distance(theta) for theta in path(X, y, [1, 1, 1, 1], 0.035, momentum)]
    marks[f"momentum {momentum}"] = line(range(1001), distances)
    print(f"momentum {momentum}: off by {distances[-1]:.2g}")

title = "The distance from θ to the answer"
show(picture(title, "step", "distance (log scale)", marks, log=True), "momentum.svg")

# %% [markdown]
# The library uses earlier steps too, in a method called L-BFGS. From the way in which the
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
# **Answer:** No. Each step now keeps almost all of the one before, so θ passes the answer again and
# again. It ends 0.77 away, which is worse than with no momentum.
