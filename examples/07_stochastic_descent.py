# %% [markdown]
# # 7. Must descent read every row before it moves?
#
# No. The gradient is a mean over the rows, so one row, taken at random, estimates it.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, show
from tinyreg.io import plot_losses
from tinyreg.textbook import (
    Matrix,
    gradient_descent,
    loss,
    residuals,
    standardise,
    stochastic_descent,
)

iris = data("iris")
columns = [standardise(iris[name]) for name in ("sepal_width", "petal_length", "petal_width")]
rows = list(zip(*columns))
X, y = Matrix([[1, *row] for row in rows]), iris["sepal_length"]

# %% [markdown]
# An **epoch** is one pass over the rows. In that time gradient descent takes one step, and
# **stochastic descent** takes one for each row. After one epoch their losses are 5.69 and 0.123.
#
# But each row pulls the line towards itself, so stochastic descent never settles: after 10 epochs
# it is back up at 0.172. Gradient descent falls at every step.
# In the plot, a step is an epoch.

# %%
rate = 0.05
full, stochastic = [], []
for epochs in range(41):
    full.append(loss(residuals(X, y, gradient_descent(X, y, 0.3, epochs))))
    stochastic.append(loss(residuals(X, y, stochastic_descent(X, y, rate, epochs))))

print("epochs   all rows   one row")
for epochs in (1, 2, 10, 20, 30, 40):
    print(f"{epochs:6} {full[epochs]:10.4f} {stochastic[epochs]:9.4f}")
show(plot_losses({"all rows": full, "one row": stochastic}), "stochastic.svg")

# %% [markdown]
# So it suits a rough answer from very many rows. The library has no stochastic descent, because the
# normal equation also reads each row only once, and ends at the least loss, 0.0959.

# %%
model = tinyreg.normal_equation(rows, y)
print(f"least loss {loss(residuals(X, y, model.theta)):.4f}")

# %% [markdown]
# **Try:** Change `rate = 0.05` to `rate = 0.005`. What is gained, and what is lost?
#
# **Read next:** [stochastic.py](../tinyreg/textbook/stochastic.py).
#
# **Answer:** The start is slower, with a loss of 1.77 after one epoch. But the loss varies less,
# and is 0.0968 after 40. That is why people often lower the rate from epoch to epoch.
