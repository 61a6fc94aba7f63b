# %% [markdown]
# # 4. How large a step should descent take?
#
# Too small a rate crawls. Too large a rate lands farther from the answer than it began.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, show
from tinyreg.io import plot_losses
from tinyreg.textbook import Matrix, gradient_descent, loss, normal_equation, residuals

# %% [markdown]
# Take y = 2x again. The slope of its loss is c·(θ − 2), where the **curvature** c is (2/n)·Σ x². So
# each step multiplies the distance to the answer by 1 − rate·c. That shrinks it only while the rate
# is below 2/c, which is 0.214.

# %%
X = Matrix([[1], [2], [3]])
curvature = 2 / 3 * (1 + 4 + 9)
print(f"2/c = {2 / curvature:.3f}")

for rate in (0.01, 0.1, 0.2, 0.3):
    path = [gradient_descent(X, [2, 4, 6], rate, steps, start=[1])[0] for steps in range(6)]
    print(f"rate {rate:4}, factor {1 - rate * curvature:5.2f}:", [round(at, 2) for at in path])

# %% [markdown]
# With several columns, the loss is a valley that curves more in some directions than in others. The
# sharpest curve limits the rate, and the gentlest sets the pace.
#
# Here is sepal length from lesson 3, whose least loss is 0.0958907. The first rate crawls, and the
# second arrives. The third overflows, and ends in nan, which means "not a number".

# %%
iris = data("iris")
rows = list(zip(iris["sepal_width"], iris["petal_length"], iris["petal_width"]))
X, y = Matrix([[1, *row] for row in rows]), iris["sepal_length"]
print(f"least loss {loss(residuals(X, y, normal_equation(X, y))):.6g}")

rates = [0.0005, 0.035, 0.05]
for rate in rates:
    theta = gradient_descent(X, y, rate, 10_000, start=[1, 1, 1, 1])
    print(f"rate {rate}: loss {loss(residuals(X, y, theta)):.6g} after 10,000 steps")

# %% [markdown]
# To choose a rate, plot the loss over the first few steps. It should fall at every one.

# %%
curves = {}
for rate in rates:
    thetas = [gradient_descent(X, y, rate, steps, start=[1, 1, 1, 1]) for steps in range(16)]
    curves[f"rate {rate}"] = [loss(residuals(X, y, theta)) for theta in thetas]
show(plot_losses(curves), "rates.svg")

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
# **Answer:** The first is still bouncing from side to side, but its loss is down to 0.172. The
# second ends at 1.9e+47. A factor just beyond −1 is enough, when it is applied so many times.
