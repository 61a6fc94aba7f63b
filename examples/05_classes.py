"""Can a line tell the species of an iris?"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled

from examples.common import data, offer, rounded
from tinyreg import accuracy, confusion_matrix, softmax_regression, textbook, train_test_split
from tinyreg.io import plot_losses
from tinyreg.textbook import Matrix, gradient_descent, loss, normal_equation, residuals
from tinyreg.textbook.classification import cross_entropy, probabilities

features = data("iris")
species = features.pop("species")
X = Matrix([1, *row] for row in zip(*features.values()))
names = ["setosa", "versicolor", "virginica"]
y = [names.index(name) for name in species]
print(__doc__)

print("\nCall setosa 0, versicolor 1 and virginica 2, and descend at a rate of 0.001.")
for steps in (0, 1, 10, 100, 1000):
    theta = gradient_descent(X, y, 0.001, steps, start=[2, 0, 0, 0, 0])
    print(f"  step {steps}: loss {loss(residuals(X, y, theta)):.6f}")
print("  theta:", rounded(theta, 6))
least = loss(residuals(X, y, normal_equation(X, y)))
print(f"The loss has nearly stopped falling, but the least loss is {least:.6f}.")

print("\nThe model is wrong anyway: it says that versicolor is the mean of the other two.")
print("Round its predictions to a species, and the result hangs on an order that we made up.")
for order in (names, ["versicolor", "setosa", "virginica"]):
    codes = [order.index(name) for name in species]
    guesses = [min(2, max(0, round(value))) for value in X @ normal_equation(X, codes)]
    print(f"  {' < '.join(order)}: {accuracy(codes, guesses):.0%} right")

print("\nSoftmax gives each species a line of its own, and turns their scores into probabilities.")
P = probabilities(X, textbook.softmax_regression(X, y, learning_rate=0.1, steps=500))
guesses = [row.index(max(row)) for row in P.rows]
print(f"  500 steps: cross-entropy {cross_entropy(P, y):.4f}, {accuracy(y, guesses):.0%} right")

print("\nThe library takes any labels, standardises the columns and finds its own steps. It also")
print("penalises large coefficients a little. We judge it on rows that it has not seen.")
X_train, X_test, known, hidden = train_test_split(features, species, test_size=0.3)
classifier = softmax_regression(X_train, known)
print(f"  {classifier.score(X_test, hidden):.0%} of {len(hidden)} held-back flowers are right.")
for name, counts in confusion_matrix(hidden, classifier.predict(X_test)).items():
    print(f"  {name} was taken for {counts}")
doubtful = min(classifier.probabilities(X_test), key=max)
print(f"It also says how sure it is. The most doubtful flower gets {rounded(doubtful, 2)}.")
offer(plot_losses(classifier), "species.svg")

print("\nTry: other values of seed= in train_test_split. How far does the score move?")
print("Read next: tinyreg/textbook/classification.py")
