"""Can three measurements of an iris tell us the fourth?"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled

from examples.common import data, offer, rounded
from tinyreg import gradient_descent, normal_equation, textbook
from tinyreg.io import plot_fit, plot_residuals
from tinyreg.textbook import Matrix, loss, residuals

iris = data("iris")
y = iris["sepal_length"]
features = {name: iris[name] for name in ("sepal_width", "petal_length", "petal_width")}
print(__doc__)

print("\nEach flower is a row of X: a 1 for the intercept, and then its three measurements.")
X = Matrix([1, *row] for row in zip(*features.values()))
print(f"X has the shape {X.shape}, but X'X only {(X.T @ X).shape}, and that is what we invert:")
print(X.T @ X)

theta = textbook.normal_equation(X, y)
descended = textbook.gradient_descent(X, y, learning_rate=0.035, steps=2000)
least = loss(residuals(X, y, theta))
print("  (X'X)^-1 X'y:          ", rounded(theta, 6))
print("  2,000 steps of descent:", rounded(descended, 6))
print(f"The least loss is {least:.6f}, so a typical residual is {least**0.5:.2f} cm.")

print(
    "\nThe library adds the column of ones itself, and keeps the names. Its descent needs no rate"
)
print("and far fewer steps, because it takes better ones than the textbook's, as lesson 4 shows.")
model, untuned = normal_equation(features, y), gradient_descent(features, y)
print("  normal_equation: ", rounded(model.theta, 6))
print("  gradient_descent:", rounded(untuned.theta, 6), f"in {len(untuned.losses) - 1} steps")
print(f"\n{model}")
print(f"The line explains {model.score(features, y):.1%} of the variance in sepal length.")
offer(plot_fit(model, features, y), "fit.svg")
offer(plot_residuals(model, features, y), "residuals.svg")

alone = normal_equation({"petal_width": features["petal_width"]}, y)
print(f"\nDo wider petals mean shorter sepals, then? On its own: {alone}")
print("A coefficient tells what its column adds when the other columns are held still.")

print("\nTry: leave out petal_length. What becomes of the sign of petal_width?")
print("Read next: tinyreg/textbook/matrix.py")
