# %% [markdown]
# # 16. Could a slope be only chance?
#
# Even a column of random numbers gets a slope. A **p-value** says how often chance alone would give
# one as striking as ours.

# %%
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data
from tinyreg.textbook import Matrix, normal_equation, p_value, standard_errors
from tinyreg.textbook.vectors import Vector

trees = data("trees")
diameter, height, y = trees["diameter"], trees["height"], trees["volume"]

# %% [markdown]
# Given a tree's diameter, does its height tell us any more about its volume? Measure the slope in
# standard errors, and call that **t**. Height's is 2.61.


# %%
def t_of(column: Vector) -> float:
    X = Matrix([[1, d, value] for d, value in zip(diameter, column)])
    return float(normal_equation(X, y)[2] / standard_errors(X, y)[2])


t = t_of(height)
print(f"t = {t:.4f}")

# %% [markdown]
# Is that large? Put random numbers in place of the heights, 2,000 times, and count how often their
# t is as far from 0. The share that do is 0.014.

# %%
chance = random.Random(0)
useless = [t_of([chance.gauss(0, 1) for _ in y]) for _ in range(2000)]
print(f"as far from 0: {sum(abs(each) >= abs(t) for each in useless) / len(useless):.4f}")

# %% [markdown]
# Those t's follow Student's curve, so an area under it gives the share with no counting: 0.0145.
# Its degrees of freedom are the rows less the columns.
#
# That is how rarely a useless column would look so good. It is not the probability that height is
# useless, and it does not say that height matters much.

# %%
df = len(y) - 3
print(f"p = {p_value(t, df):.4f}, on {df} degrees of freedom")

# %% [markdown]
# The library's summary has t and p for every coefficient.

# %%
print(tinyreg.normal_equation({"diameter": diameter, "height": height}, y).summary())

# %% [markdown]
# **Try:** Change `t = t_of(height)` to `t = 2.048`, where p is one in twenty, the usual bar for
# "significant". How many of the useless columns pass it?
#
# **Read next:** [inference.py](../tinyreg/textbook/inference.py).
#
# **Answer:** A share of 0.049, or about one in twenty. So whoever tries twenty useless columns can
# expect to find one that is significant.
