# %% [markdown]
# # 11. The formula is right, so why can its answer be wrong?
#
# A float keeps about 16 digits, and rounds the rest away. Where columns are nearly alike, the
# answer depends on just the digits that were lost.

# %%
import math
import sys
from fractions import Fraction
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data
from tinyreg.textbook import Matrix, normal_equation, residuals
from tinyreg.textbook.vectors import Vector, subtract

# %% [markdown]
# Longley's six economic series all rise together. Fractions never round, so the same formula in
# Fractions gives the true answer. In floats, only about 7 digits of it are right.

# %%
longley = data("longley")
y = longley.pop("employment")
rows = list(zip(*longley.values()))

X = Matrix([[1.0, *row] for row in rows])
exact_X = Matrix([[Fraction(entry) for entry in row] for row in X.rows])
truth = normal_equation(exact_X, y)


def digits(theta: Vector) -> int:
    """How many digits of the worst coefficient are right, up to a float's 16."""
    worst = max(abs(Fraction(found) / true - 1) for found, true in zip(theta, truth))
    return round(-math.log10(max(worst, 1e-16)))


print("in floats:", digits(normal_equation(X, y)), "digits")

# %% [markdown]
# The normal equation is Aθ = b, where A = XᵀX and b = Xᵀy. Is the fault in those sums? Add them up
# exactly, and then solve in floats. That gains nothing: most of Longley's numbers are whole, so the
# sums were nearly exact already. These digits are lost in the solving.

# %%
A, b = exact_X.T @ exact_X, exact_X.T.times(y)

inverse = Matrix([[float(entry) for entry in row] for row in A.rows]).inverse()
theta = inverse.times([float(entry) for entry in b])
print("exact sums, solved in floats:", digits(theta), "digits")

# %% [markdown]
# But exact sums can tell us exactly how wrong θ is. If Aθ − b = e, then θ is too large by A⁻¹e. Our
# inverse finds the first 7 digits or so of that error, and we subtract it. This is
# **iterative refinement**, and two rounds give every digit.

# %%
for rounds in (1, 2):
    e = residuals(A, b, [Fraction(value) for value in theta])
    theta = subtract(theta, inverse.times(e))
    print(f"after {rounds} of refinement:", digits(theta), "digits")

# %% [markdown]
# The cure needs both: exact sums, and a solution that is refined against them. The library does
# both.

# %%
print("the library:", digits(tinyreg.normal_equation(rows, y).theta), "digits")

# %% [markdown]
# **Try:** Change `[Fraction(value) for value in theta]` to `theta`, so that e is worked out in
# floats. Does refinement still work?
#
# **Read next:** [matrix.py](../tinyreg/textbook/matrix.py).
#
# **Answer:** No: it stops improving at about half of the digits. Aθ and b are huge and nearly
# equal, so in floats their difference is mostly rounding.
