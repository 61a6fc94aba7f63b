# %% [markdown]
# # 1. How does a computer find y = 2x from three points?
#
# It gives every line a score, called the loss, and looks for the line with the least.
#
# The first cell of each lesson lets Python find tinyreg when it is not installed. Plain names, such
# as `loss`, come from the textbook. Names that begin with `tinyreg.` are the library's.

# %%
import sys
from fractions import Fraction
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import show
from examples.drawing import dots, line, picture, sticks
from tinyreg.io import plot_descent
from tinyreg.textbook import Matrix, gradient, gradient_descent, loss, normal_equation, residuals

# %% [markdown]
# We look for θ (theta) in y = θx. The matrix X has a row for each point. Its numbers are Fractions,
# so that you can check every result by hand.
#
# The product Xθ multiplies each row of X by θ, so it is the list of the predictions.
# A **residual** is a prediction minus the true value: r = Xθ − y. The **loss** is the mean of the
# squared residuals. It is 14/3 if θ is 1 or 3, and 0 if θ is 2.

# %%
x = [1, 2, 3]
y = [2, 4, 6]
X = Matrix([[Fraction(x_i)] for x_i in x])

for guess in (1, 2, 3):
    print(f"theta = {guess}: loss {loss(residuals(X, y, [guess]))}")

# %% [markdown]
# Here is the guess θ = 1. Each residual is the vertical distance from a point to the line.

# %%
predictions = X.times([1])
marks = {
    "the points": dots(x, y),
    "the line y = 1x": line(x, predictions),
    "the residuals": sticks(zip(x, y, predictions)),
}
show(picture("A guess that is too low", "x", "y", marks), "residuals.svg")

# %% [markdown]
# Where the loss is least, its slope is zero. Solving for that gives the **normal equation**,
# θ = (XᵀX)⁻¹Xᵀy. Take the solving on trust: the textbook has the steps. Read the formula thus:
#
# - Xᵀ, the **transpose**, is X with its columns turned into rows. Here it is the row [1, 2, 3].
#   The code writes it as `X.T`, and prints it as X'.
# - In a **product**, a row meets a column: multiply their entries in pairs, and add up the results.
#   The code writes a product with `@`.
#   So XᵀX = 1·1 + 2·2 + 3·3 = 14, and Xᵀy = 1·2 + 2·4 + 3·6 = 28.
# - The power −1 means the **inverse**. The inverse of the single number 14 is one fourteenth.
#
# So θ is 28 divided by 14.

# %%
print("X'X =", X.T @ X, " X'y =", (X.T @ y)[0], " theta =", normal_equation(X, y)[0])

# %% [markdown]
# **Gradient descent** solves nothing. It starts from a guess, and moves against the slope by a
# fixed share of it, the learning rate. At θ = 1 the slope is −28/3, so a rate of one twentieth
# takes θ to 22/15.

# %%
rate = Fraction(1, 20)
for steps in (0, 1, 2):
    theta = gradient_descent(X, y, rate, steps, start=[1])
    print(f"step {steps}: theta = {theta[0]}, slope {gradient(X, residuals(X, y, theta))[0]}")

theta = gradient_descent(X, y, rate, 100, start=[1])
print(f"step 100: theta = {float(theta[0]):.4f}, loss {float(loss(residuals(X, y, theta))):.4f}")

# %% [markdown]
# If the line has an intercept too, there are two numbers to find. The loss is then a valley, and
# descent zigzags down it.

# %%
show(plot_descent(x, y, learning_rate=0.16, steps=60, start=[3, -1]), "descent.svg")

# %% [markdown]
# The library checks the input, and returns a model. It adds an intercept unless you say not to.

# %%
print(tinyreg.normal_equation(x, y, intercept=False))

# %% [markdown]
# **Try:** Change `y = [2, 4, 6]` to `y = [2, 4, 7]`. No line fits that exactly. Do the two methods
# still agree?
#
# **Read next:** [least_squares.py](../tinyreg/textbook/least_squares.py).
#
# **Answer:** Yes: both find θ = 31/14, which is 2.2143. The least loss is now 0.1190.
