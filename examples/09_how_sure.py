"""How far can a fit be trusted?"""

import math
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled

from examples.common import data, offer
from tinyreg import mean_squared_error, normal_equation, polynomial_features
from tinyreg.io import plot_fit

chance = random.Random(1)
iris = data("iris")
X = {"petal_length": iris["petal_length"], "noise": [chance.random() for _ in range(150)]}
summary = normal_equation(X, iris["petal_width"]).summary()
print(__doc__)
print("\nWe predict petal width from petal length, and from a column of random numbers.\n")
print(summary)
print("\nThe standard error says how far an estimate would move if we picked other flowers.")
print("t is the estimate in standard errors. p is the chance of a t so far from 0, had the")
_, p_length, p_noise = summary.p_values
print(f"column no effect: {p_length:.0e} for petal length, but {p_noise:.2f} for the noise.")


def sample(n: int) -> tuple[list[float], list[float]]:
    """Points from -1 to 1 on a wave, each a little off."""
    x = [2 * i / (n - 1) - 1 for i in range(n)]
    return x, [math.sin(3 * value) + chance.random() - 0.5 for value in x]


print("\nMore columns always fit the rows that we have. New rows are the test.")
print("Here are polynomials through 12 noisy points of a wave.\n")
print("degree   ridge   loss on the 12   loss on 200 new")
(x, y), (new_x, new_y) = sample(12), sample(200)
for degree, ridge in [(1, 0), (3, 0), (11, 0), (11, 0.01)]:
    model = normal_equation(polynomial_features(x, degree), y, ridge=ridge)
    seen = mean_squared_error(y, model.predict(polynomial_features(x, degree)))
    unseen = mean_squared_error(new_y, model.predict(polynomial_features(new_x, degree)))
    print(f"{degree:6} {ridge:7} {seen:16.3f} {unseen:17.3f}")

print("\nDegree 11 passes through every point, noise and all: it overfits. That takes huge")
print("coefficients, so a ridge, which charges for their size, calms it down again.")
powers = polynomial_features(x, 11)
offer(plot_fit(normal_equation(powers, y), powers, y), "overfit.svg")

print("\nTry: ridges from 0.000001 to 100. Which does best on the new rows?")
print("Read next: tinyreg/stats/summary.py")
