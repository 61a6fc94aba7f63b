# %% [markdown]
# # 4. How large a step should descent take?
#
# If the rate is too small, descent needs very many steps. If it is too large, each step lands
# farther from the answer than it began.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, show
from examples.drawing import line, picture
from tinyreg.textbook import Matrix, gradient_descent, loss, normal_equation, residuals
from tinyreg.textbook.vectors import Vector

# %% [markdown]
# Take y = 2x again. The slope of its loss is c·(θ − 2), where the **curvature** c is (2/n)·Σ x². So
# each step multiplies the distance to the answer by 1 − rate·c. That shrinks it only while the rate
# is below 2/c, which is 0.214.
#
# The first rate is slow, and the second arrives. The third passes the answer at every step, but by
# less each time. The fourth passes it by more each time: it **diverges**.

# %%
X = Matrix([[1], [2], [3]])
curvature = 2 / 3 * (1 + 4 + 9)
print(f"2/c = {2 / curvature:.3f}")

paths = {}
for rate in (0.01, 0.1, 0.2, 0.3):
    path = [gradient_descent(X, [2, 4, 6], rate, steps, start=[1])[0] for steps in range(6)]
    print(f"rate {rate:4}, factor {1 - rate * curvature:5.2f}:", [round(at, 2) for at in path])
    paths[f"rate {rate}"] = line(range(6), path)
show(picture("Four rates, on the way to θ = 2", "step", "θ", paths, y_range=(0, 4)), "steps.svg")

# %% [markdown]
# With several columns, the loss is a valley that curves more in some directions than in others. The
# sharpest curve limits the rate, and the gentlest curve decides how many steps are needed.
#
# Here is sepal length from lesson 3, whose least loss is 0.0958907. The first rate is too slow, and
# the second arrives. The third overflows, and ends in nan, which means "not a number".

# %%
iris = data("iris")
rows = list(zip(iris["sepal_width"], iris["petal_length"], iris["petal_width"]))
X, y = Matrix([[1, *row] for row in rows]), iris["sepal_length"]
least = loss(residuals(X, y, normal_equation(X, y)))
print(f"least loss {least:.6g}")

curves = {}
for rate in [0.0005, 0.035, 0.05]:
    thetas: list[Vector] = [[1, 1, 1, 1]]
    for _ in range(100):  # keep theta after every 100 steps
        thetas.append(gradient_descent(X, y, rate, 100, start=thetas[-1]))
    losses = [loss(residuals(X, y, theta)) for theta in thetas]
    print(f"rate {rate}: loss {losses[-1]:.6g} after 10,000 steps")
    curves[f"rate {rate}"] = line(range(0, 10_001, 100), [each - least for each in losses])

# %% [markdown]
# To choose a rate, plot the loss. It should fall at every step. This plot has a log scale, so a
# straight line means that each step multiplies the excess over the least loss by the same factor.

# %%
title = "How far the loss is above the least loss"
show(picture(title, "step", "excess (log scale)", curves, (1e-8, 1e4), log=True), "rates.svg")

# %% [markdown]
# Given a rate, the library takes the textbook's steps, but it watches the loss. If that rises, it
# stops, and works out 2/c for the sharpest curve: 0.0358045.

# %%
try:
    tinyreg.gradient_descent(rows, y, learning_rate=0.05)
except tinyreg.DivergenceError as error:
    print(error)

# %% [markdown]
# **Try:** Change `[0.0005, 0.035, 0.05]` to `[0.0358, 0.0359]`, which lie on either side of that
# limit. How different can two such rates be?
#
# **Read next:** [descent.py](../tinyreg/textbook/descent.py).
#
# **Answer:** The first still passes the answer at each step, but its loss is down to 0.172. The
# second ends at 1.9e+47. A factor just beyond −1 is enough, when it is applied so many times.
