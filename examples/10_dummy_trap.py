# %% [markdown]
# # 10. What if XᵀX has no inverse?
#
# Then many lines are equally good, and you must say which one you want.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, rounded
from tinyreg.textbook import Matrix, gradient_descent, normal_equation, ridge_regression

# %% [markdown]
# To predict petal length from the species, give each species a column of 0s and 1s, called a dummy.
# In every row the three add up to 1, which is the intercept's column. That is the **dummy trap**:
# add 1 to the intercept, take 1 from each species, and no prediction changes.

# %%
iris = data("iris")
y = iris["petal_length"]
names = ["setosa", "versicolor", "virginica"]
X = Matrix([[1] + [int(species == name) for name in names] for species in iris["species"]])

print(X.T @ X)
try:
    normal_equation(X, y)
except ValueError as error:
    print(error)

# %% [markdown]
# There are three remedies. Drop a column, which holds its coefficient at 0. Prefer small slopes,
# with a tiny ridge (lesson 13). Or descend, which needs no inverse, and ends at the best line that
# is nearest to its start.

# %%
dropped = 1
narrower = Matrix([row[:dropped] + row[dropped + 1 :] for row in X.rows])
without_one = list(normal_equation(narrower, y))
without_one.insert(dropped, 0)

ways = {
    "drop a column": without_one,
    "a tiny ridge": ridge_regression(X, y, 1e-6),
    "descent": gradient_descent(X, y, 0.5, 100),
}
for way, theta in ways.items():
    print(f"{way:>13}: theta = {rounded(theta, 4)}")

# %% [markdown]
# The coefficients differ: the intercept is 1.464, 3.759 or 2.819. But the predictions are the same.
# They are the species' means: 1.464, 4.26 and 5.552.

# %%
one_of_each = Matrix([[1, 1, 0, 0], [1, 0, 1, 0], [1, 0, 0, 1]])
for way, theta in ways.items():
    print(f"{way:>13}: predicts {rounded(one_of_each.times(theta), 4)}")

# %% [markdown]
# The library's formulas make the dummies, and drop the first. So the intercept is setosa's mean,
# and the other coefficients are differences from it.

# %%
print(tinyreg.fit("petal_length ~ species", iris))

# %% [markdown]
# **Try:** Change `dropped = 1` to `dropped = 0`, which keeps all three species and drops the ones.
# What are the coefficients?
#
# **Read next:** [matrix.py](../tinyreg/textbook/matrix.py).
#
# **Answer:** The means themselves: 1.464, 4.26 and 5.552.
