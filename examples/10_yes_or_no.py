"""How do we predict a yes or a no? With a line for the log of the odds."""

import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled

from examples.common import data, rounded
from tinyreg import SeparationError, logistic_regression
from tinyreg.textbook import Matrix, normal_equation
from tinyreg.textbook.vectors import scale

iris = data("iris")
widths, species = iris["petal_width"][50:], iris["species"][50:]
millimetres = [round(10 * width) for width in widths]
y = [1 if name == "virginica" else 0 for name in species]
X = Matrix([1, x] for x in millimetres)
print(__doc__)

print(
    "\nIs a flower virginica, or versicolor? Call those 1 and 0, and use the petal's width in mm."
)
line = X @ normal_equation(X, y)
print(f"Least squares gives values from {min(line):.2f} to {max(line):.2f}: not probabilities.")
print("The odds p / (1 - p) run from 0 up, and their log takes any value, as a line does.")
print("So we let the line be log(p / (1 - p)), which makes p = 1 / (1 + exp(-line)).")

print("\nNo formula gives the likeliest line. Newton's method finds it by repeated least squares:")
print("each step fits the errors y - p, and trusts a row by its weight w = p(1 - p).")
theta = [0.0, 0.0]
for step in range(1, 9):
    p = [1 / (1 + math.exp(-score)) for score in X @ theta]
    roots = [math.sqrt(p_i * (1 - p_i)) for p_i in p]  # a row of weight w is that row times √w
    rows = Matrix(scale(root, row) for root, row in zip(roots, X.rows))
    errors = [(y_i - p_i) / root for y_i, p_i, root in zip(y, p, roots)]
    theta = [value + change for value, change in zip(theta, normal_equation(rows, errors))]
    print(f"  step {step}: theta = {rounded(theta, 8)}")
print("Near the end, each step doubles the number of digits that are right.")

print("\nThe library takes the same steps on exact sums, and adds a table.\n")
model = logistic_regression({"mm": millimetres}, species)
print(model, model.summary(), sep="\n\n")
print(
    f"\nEach millimetre multiplies the odds of virginica by {model.summary().odds_ratios[1]:.2f}."
)
print(
    f"The odds are even where the line is 0: at {-model.intercept / model.coefficients[0]:.1f} mm."
)

print(
    "\nEvery setosa has a narrower petal than any versicolor, so a steeper line is always likelier:"
)
try:
    logistic_regression({"width": iris["petal_width"][:100]}, iris["species"][:100])
except SeparationError as error:
    print(f"  {error}")

print("\nTry: pass ridge=1 in that last fit. What does it say about a width of 0.8?")
print("Read next: tinyreg/models/newton.py")
