# %% [markdown]
# # 8. If descent finds the answer, is the code right?
#
# Not always. Here are two common slips (small mistakes), and one test that catches both.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, rounded
from tinyreg.textbook import Matrix, gradient, gradient_descent, loss, residuals
from tinyreg.textbook.descent import step_downhill
from tinyreg.textbook.vectors import Vector

iris = data("iris")
rows = list(zip(iris["sepal_width"], iris["petal_length"], iris["petal_width"]))
X, y = Matrix([[1, *row] for row in rows]), iris["sepal_length"]
start = [1.0, 1.0, 1.0, 1.0]

# %% [markdown]
# The first slip is to forget the n in the gradient (2/n)·Xᵀr. Every step is then n times too long.
#
# The second is to think that `new = theta` makes a copy. It only gives the list a second name, so
# each coefficient's slope is found after the earlier coefficients have moved.


# %%
def without_n(rate: float, steps: int) -> Vector:
    theta: Vector = start
    for _ in range(steps):
        slopes = [2 * total for total in X.T.times(residuals(X, y, theta))]
        theta = step_downhill(theta, slopes, rate)
    return theta


def without_a_copy(rate: float, steps: int) -> Vector:
    theta = list(start)
    for _ in range(steps):
        new = theta
        for j in range(len(theta)):
            new[j] = theta[j] - rate * gradient(X, residuals(X, y, theta))[j]
        theta = new
    return theta


def right(rate: float, steps: int) -> Vector:
    return gradient_descent(X, y, rate, steps, start)


# %% [markdown]
# By lesson 4, right code converges at a rate of 0.035, and diverges at 0.05. The first slip
# overflows at both, which you would notice. The second is a different algorithm, and by luck it
# nears the least loss, 0.0959, at both. Judged by where it ends, this wrong code looks best.

# %%
for descend in (right, without_n, without_a_copy):
    losses = [loss(residuals(X, y, descend(rate, 2000))) for rate in (0.035, 0.05)]
    print(f"{descend.__name__:>14}: losses {rounded(losses, 3)}")

# %% [markdown]
# So test one step, rather than the end. It must be θ − rate·∇L, and both slips fail at once.

# %%
for descend in (right, without_n, without_a_copy):
    print(f"{descend.__name__:>14}: {rounded(descend(0.035, 1))}")

# %% [markdown]
# The library will take one step, for you to compare with your own.

# %%
model = tinyreg.gradient_descent(rows, y, learning_rate=0.035, steps=1, start=start)
print(f"       library: {rounded(model.theta)}")

# %% [markdown]
# **Try:** Change `new = theta` to `new = list(theta)` in `without_a_copy`. What does the mended
# code do?
#
# **Read next:** [descent.py](../tinyreg/textbook/descent.py).
#
# **Answer:** Its first step is now the right one, ending in 0.64769, and at the larger rate it
# diverges, as it should. To mend a bug can make a result look worse.
