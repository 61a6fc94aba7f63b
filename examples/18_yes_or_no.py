# %% [markdown]
# # 18. How do we predict a yes or a no?
#
# With a line for the log of the odds. That is **logistic regression**.

# %%
import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, rounded, show
from examples.drawing import dots, evenly_spaced, line, picture
from tinyreg.textbook import logistic_newton, logistic_regression, normal_equation, powers, sigmoid
from tinyreg.textbook.logistic import log_loss

# %% [markdown]
# Is a flower virginica, or versicolor? Call those 1 and 0, and predict from the petal's width in
# millimetres. Least squares predicts values from −0.16 to 1.31, which cannot be probabilities.

# %%
iris = data("iris")
millimetres = [round(10 * width) for width in iris["petal_width"][50:]]
y = [int(species == "virginica") for species in iris["species"][50:]]
X = powers(millimetres, 1)

straight = X.times(normal_equation(X, y))
print(f"least squares: from {min(straight):.2f} to {max(straight):.2f}")

# %% [markdown]
# The odds p / (1 − p) run from 0 up, and their log takes any value, as a line does. So we let the
# line be the log of the odds. The **sigmoid** turns its score back into p.

# %%
for score in (-4, -1, 0, 1, 4):
    print(f"score {score:2}: odds {math.exp(score):6.3f}, p = {sigmoid(score):.3f}")

# %% [markdown]
# The best line gives the highest probability to what really happened: it has the least
# **log loss**. No formula finds it. Descent can, but these columns are not standardised, and after
# 1,000 steps its loss is still 0.525.

# %%
theta = logistic_regression(X, y, learning_rate=0.02, steps=1000)
p = [sigmoid(score) for score in X.times(theta)]
print(f"descent: loss {log_loss(p, y):.4f}, theta = {rounded(theta)}")

# %% [markdown]
# **Newton's method** also measures how the slope bends, and steps to where it would be zero. It
# needs no rate, and near the end each step doubles the digits that are right. The least loss is
# 0.1671.

# %%
for steps in range(1, 9):
    theta = logistic_newton(X, y, steps)
    p = [sigmoid(score) for score in X.times(theta)]
    print(f"Newton, step {steps}: loss {log_loss(p, y):.4f}, theta = {rounded(theta, 10)}")

# %% [markdown]
# Each millimetre multiplies the odds of virginica by 3.65. Both species are equally likely where
# the score is 0, at 16.3 mm. The curve stays between 0 and 1, and the straight line does not.

# %%
print(f"odds ratio {math.exp(theta[1]):.2f}, even at {-theta[0] / theta[1]:.1f} mm")

along = evenly_spaced(min(millimetres), max(millimetres))
marks = {
    "the flowers": dots(millimetres, y),
    "least squares": line(along, powers(along, 1).times(normal_equation(X, y))),
    "logistic regression": line(along, [sigmoid(s) for s in powers(along, 1).times(theta)]),
}
show(picture("Virginica or not", "petal width in mm", "probability", marks), "sigmoid.svg")

# %% [markdown]
# The library uses Newton's method, and stops when θ no longer changes.

# %%
try:
    print(tinyreg.logistic_regression({"mm": millimetres}, y))
except tinyreg.SeparationError as error:
    print(error)

# %% [markdown]
# **Try:** Change `[int(species == "virginica") for species in iris["species"][50:]]` to
# `[int(mm > 16) for mm in millimetres]`, so that the width decides every answer. Where does
# Newton's method settle?
#
# **Read next:** [logistic.py](../tinyreg/textbook/logistic.py).
#
# **Answer:** Nowhere. The slope is 6.36 after eight steps, and still growing, since a steeper line
# is always better. Such classes are called **separable**, and the library refuses them.
