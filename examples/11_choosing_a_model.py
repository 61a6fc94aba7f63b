"""Which of several models should we believe?"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled

from examples.common import data, offer
from tinyreg import compare, cross_validate, fit
from tinyreg.io import plot_residuals

trees = data("trees")
print(__doc__)
print("\nWe predict the volume of timber in 31 cherry trees from their diameter and height.")

straight = fit("volume ~ diameter + height", trees)
print(f"\n{straight}\nR-squared is {straight.score(trees):.3f}, but look at the residuals.")
residuals = straight.influence(trees)["residual"]
print("From the thinnest tree to the thickest, their signs are:")
print("  " + "".join("+" if r > 0 else "-" for r in residuals))
print("The line is too low at both ends. A pattern in the residuals is one that the model lacks.")
offer(plot_residuals(straight, trees), "straight.svg")

curved = fit("volume ~ diameter + height + diameter^2", trees)
print("\nAn extra column never fits worse. The F test asks if it gains more than chance would:")
print(f"  adding diameter^2 gives {compare(straight, curved)}")

print(
    "\nCross-validation is more direct: leave out each tree in turn, and predict it from the rest."
)
print("   R-squared   squared error when left out   formula")
for terms in [
    "diameter + height",
    "diameter + height + diameter^2",
    "diameter * height + diameter^2 * height^2 + diameter^3 * height^3",
    "diameter^2:height",
]:
    formula = f"volume ~ {terms}"
    error = cross_validate(formula, trees, folds=31)
    print(f"  {fit(formula, trees).score(trees):10.4f} {error:29.2f}   {terms}")
print("The longest formula fits best, yet its error is twice that of the shortest: it overfits.")
print("The shortest wins because it knows something: a trunk is nearly a cone.")

logs = fit("log(volume) ~ log(diameter) + log(height)", trees)
print(f"\nLogs turn a product into a sum, and let the data choose its powers:\n  {logs}")
_, *intervals = logs.summary().confidence_intervals()
for name, (low, high) in zip(("diameter", "height"), intervals):
    print(f"  the power of {name} lies between {low:.2f} and {high:.2f}")
print("A cone's are 2 and 1. This model's errors are in logs, so they are not in the table above.")
offer(plot_residuals(logs, trees), "logs.svg")

print('\nTry: straight.influence(trees)["cooks_distance"]. Which tree moves the line most?')
print("Read next: tinyreg/models/validation.py")
