"""How large a step should descent take?"""

import math
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled

from examples.common import data, offer, rounded
from tinyreg import DivergenceError, Matrix, gradient_descent, normal_equation
from tinyreg.io import plot_losses
from tinyreg.loop import Theta, descend
from tinyreg.loss import gradient, loss, residuals
from tinyreg.textbook.vectors import Vector

iris = data("iris")
y = iris["sepal_length"]
rows = list(zip(iris["sepal_width"], iris["petal_length"], iris["petal_width"]))
X, ones = Matrix([1.0, *row] for row in rows), [1.0] * 4
best = normal_equation(rows, y).theta
print(__doc__)
print(f"\nWe fit sepal length again. The least loss is {loss(residuals(X, y, best)):.6f}.")

runs = {}
for rate in (0.0005, 0.035, 0.05):
    try:
        model = gradient_descent(rows, y, learning_rate=rate, steps=10_000, start=ones)
        off = max(abs(a - b) for a, b in zip(model.theta, best))
        print(f"  rate {rate}: loss {model.losses[-1]:.6f} after 10,000 steps, off by {off:.1e}")
        runs[f"rate {rate}"] = model.losses[:1000]
    except DivergenceError as error:
        print(f"  rate {rate}: {error}")

print("\nThe sharpest bend of the loss limits the rate, and its gentlest slope sets the pace.")
print("Columns with mean 0 and spread 1 bring the two closer. Given no rate, tinyreg does that,")
untuned = gradient_descent(rows, y, start=ones)
print(f"adds momentum, and is at {untuned.losses[-1]:.6f} in {len(untuned.losses) - 1} steps.")
offer(plot_losses({**runs, "no rate given": untuned}), "losses.svg")

print("\nA classic slip: forget to divide the gradient by n. The rate is then 150 times too large.")
theta, steps = list(ones), 0
while all(map(math.isfinite, theta)):
    slopes = gradient(X, residuals(X, y, theta))
    theta, steps = [t - 0.05 * len(y) * slope for t, slope in zip(theta, slopes)], steps + 1
print(f"  It overflows after {steps} steps.")

print("Another: temp = theta is no copy, so each parameter sees the new values of the others.")
theta = list(ones)
for _ in range(2000):
    temp = theta
    for j in range(4):
        temp[j] = theta[j] - 0.05 * gradient(X, residuals(X, y, theta))[j]
    theta = temp
print(f"  At rate 0.05, which should diverge, the loss is {loss(residuals(X, y, theta)):.4f}.")
print("  That is another algorithm, and its luck hides the bug.")


def one_row(theta: Theta) -> tuple[float, Vector]:
    """The loss and gradient of one row drawn by chance: cheap, and right on average."""
    i = int(chance.random() * len(y))
    row = Matrix([X.rows[i]])
    r = residuals(row, [y[i]], theta)
    return loss(r), gradient(row, r)


print("\nStochastic descent reads one row a step: 30,000 steps read as much as 200 full ones.")
chance = random.Random(0)
end = descend(one_row, ones, learning_rate=0.003, steps=30_000, allowed_rise=math.inf).theta
print(f"  It jitters around the answer: {rounded(end, 2)}, loss {loss(residuals(X, y, end)):.4f}.")

print("\nTry: the rates 0.0358 and 0.0359, which lie on either side of the largest stable one.")
print("Read next: tinyreg/loop.py")
