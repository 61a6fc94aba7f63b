"""Can a line tell the species of an iris?"""

from examples.common import data, offer, rounded
from tinyreg import (
    accuracy,
    confusion_matrix,
    gradient_descent,
    mean_squared_error,
    normal_equation,
    softmax_regression,
    train_test_split,
)
from tinyreg.io import plot_losses

X = data("iris")
species = X.pop("species")
print(__doc__)

print("\nCall setosa 0, versicolor 1 and virginica 2, and descend at a rate of 0.001.")
y = [["setosa", "versicolor", "virginica"].index(name) for name in species]
model = gradient_descent(X, y, learning_rate=0.001, steps=1000, start=[2, 0, 0, 0, 0])
for step in (0, 1, 10, 100, 1000):
    print(f"  step {step}: loss {model.losses[step]:.6f}")
print("  theta:", rounded(model.theta, 6))
least = mean_squared_error(y, normal_equation(X, y).predict(X))
print(f"The curve looks flat by then, but the least loss is {least:.6f}.")
offer(plot_losses(model), "species.svg")

print("\nThe model is wrong anyway: it says that versicolor is the mean of the other two.")
print("Round its predictions to a species, and the result hangs on an order that we made up.")
for order in (["setosa", "versicolor", "virginica"], ["versicolor", "setosa", "virginica"]):
    y = [order.index(name) for name in species]
    guesses = [min(2, max(0, round(value))) for value in normal_equation(X, y).predict(X)]
    print(f"  {' < '.join(order)}: {accuracy(y, guesses):.0%} right")

print("\nSoftmax gives each species a line of its own. We judge it on rows that it has not seen.")
X_train, X_test, known, hidden = train_test_split(X, species, test_size=0.3)
classifier = softmax_regression(X_train, known)
print(f"  {classifier.score(X_test, hidden):.0%} of {len(hidden)} held-back flowers are right.")
for name, counts in confusion_matrix(hidden, classifier.predict(X_test)).items():
    print(f"  {name} was taken for {counts}")
doubtful = min(classifier.probabilities(X_test), key=max)
print(f"It also says how sure it is. The most doubtful flower gets {rounded(doubtful, 2)}.")

print("\nTry: other values of seed= in train_test_split. How far does the score move?")
print("Read next: tinyreg/softmax.py")
