# %% [markdown]
# # 19. How do we predict one of three species?
#
# With a line for each. **Softmax** is the sigmoid for any number of classes.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import data, rounded, show
from tinyreg.io import plot_fit
from tinyreg.textbook import Matrix, normal_equation, sigmoid, softmax_regression
from tinyreg.textbook.classification import cross_entropy, probabilities, softmax

features = data("iris")
species = features.pop("species")
X = Matrix([[1, *row] for row in zip(*features.values())])


def share_right(guesses: list[int], labels: list[int]) -> str:
    return f"{sum(guess == label for guess, label in zip(guesses, labels)) / len(labels):.0%} right"


# %% [markdown]
# It is tempting to call the species 0, 1 and 2, fit one line, and round. That gets 97% of the
# flowers right. But it says that the middle species is the mean of the other two, so it depends on
# an order that we made up.

# %%
names = ["setosa", "versicolor", "virginica"]
labels = [names.index(name) for name in species]

line = X.times(normal_equation(X, labels))
print("one line:", share_right([min(2, max(0, round(value))) for value in line], labels))

# %% [markdown]
# Give each class a score instead. Softmax takes the exp of each, and divides by their sum, so the
# results are positive and add up to 1. With two classes, of which the first scores 0, that is the
# sigmoid.

# %%
print("softmax of 0, 1, 2:", rounded(softmax([0, 1, 2]), 3))
print("softmax of 0, 2:   ", rounded(softmax([0, 2]), 3))
print(f"sigmoid of 2:       {sigmoid(2):.3f}")

# %% [markdown]
# The loss is the log loss again, which is now called the cross-entropy, and descent moves all the
# lines at once. We guess the likeliest species, and get 98% right. The probabilities also say which
# flower is the most doubtful.

# %%
Theta = softmax_regression(X, labels, learning_rate=0.1, steps=500)
P = probabilities(X, Theta)

guesses = [row.index(max(row)) for row in P.rows]
print(f"softmax: {share_right(guesses, labels)}, cross-entropy {cross_entropy(P, labels):.4f}")
print("the most doubtful flower:", rounded(min(P.rows, key=max), 2))

# %% [markdown]
# The library takes any labels, standardises the columns, and finds its own steps. It adds a small
# ridge, because setosa is separable from the others. Like the shares above, its score is on the
# rows that it fitted: for a fair one, cross-validate (lesson 14).

# %%
classifier = tinyreg.softmax_regression(features, species)
print(f"the library: {classifier.score(features, species):.0%} right")

# %% [markdown]
# With only two features, we can draw the guess for every possible flower. Each species gets a
# region. A border is where two species have equal scores, so it is a straight line.

# %%
petals = tinyreg.fit("species ~ petal_length + petal_width", data("iris"))
show(plot_fit(petals, data("iris")), "regions.svg")

# %% [markdown]
# **Try:** Change `["setosa", "versicolor", "virginica"]` to
# `["versicolor", "setosa", "virginica"]`. Which method depends on the order?
#
# **Read next:** [classification.py](../tinyreg/textbook/classification.py).
#
# **Answer:** The single line falls to 43% right. Softmax gets 98%, as before: to it, the numbers
# are only names.
