"""How large a step should descent take?"""

import math
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled

from examples.common import data, offer, rounded
from tinyreg import DivergenceError, gradient_descent, textbook
from tinyreg.io import plot_losses
from tinyreg.textbook import Matrix, gradient, loss, residuals
from tinyreg.textbook.descent import step_downhill
from tinyreg.textbook.vectors import Vector

iris = data("iris")
y = iris["sepal_length"]
rows = list(zip(iris["sepal_width"], iris["petal_length"], iris["petal_width"]))
X, ones = Matrix([1.0, *row] for row in rows), [1.0] * 4
best = textbook.normal_equation(X, y)


def slopes_at(theta: Vector) -> Vector:
    return gradient(X, residuals(X, y, theta))


def verdict(theta: Vector) -> str:
    off = max(abs(a - b) for a, b in zip(theta, best))
    return f"loss {loss(residuals(X, y, theta)):.6f}, off by {off:.1e}"


print(__doc__)
print(f"\nWe fit sepal length again. The least loss is {loss(residuals(X, y, best)):.6f}.")
print("Here is the textbook's descent after 10,000 steps:")
for rate in (0.0005, 0.035, 0.05):
    print(f"  rate {rate}: {verdict(textbook.gradient_descent(X, y, rate, 10_000, ones))}")
print("The first crawls. The last overshoots until it overflows: nan is 'not a number'.")

print("\nThe loss is a narrow valley. Its curvature across the valley limits the rate, and its")
print("curvature along the floor sets the pace. They are the Hessian's largest and smallest")
print("eigenvalues. Momentum keeps most of the last step, so it gathers speed along the floor:")
theta: Vector = ones
velocity = [0.0] * 4
for _ in range(1000):
    velocity = [0.9 * v + slope for v, slope in zip(velocity, slopes_at(theta))]
    theta = step_downhill(theta, velocity, 0.035)
print(f"  rate 0.035, after only 1,000 steps: {verdict(theta)}")

print("\nGiven a rate, the library takes the textbook's steps, but it watches the loss:")
try:
    gradient_descent(rows, y, learning_rate=0.05, start=ones)
except DivergenceError as error:
    print(f"  {error}")
print("Given none, it gives each column mean 0 and spread 1, which widens the valley. Then it runs")
print("L-BFGS, which estimates the Hessian from how the textbook's gradient changes at each step:")
untuned = gradient_descent(rows, y, start=ones)
print(f"  no rate, after {len(untuned.losses) - 1} steps: {verdict(untuned.theta)}")
print("Only if columns are nearly dependent does it finish with the normal equation.")
runs = {
    f"rate {rate}": gradient_descent(rows, y, learning_rate=rate, steps=1000, start=ones)
    for rate in (0.0005, 0.035)
}
offer(plot_losses({**runs, "no rate given": untuned}), "losses.svg")

print("\nA classic slip: forget to divide the gradient by n. The rate is then 150 times too large.")
theta, steps = ones, 0
while all(map(math.isfinite, theta)):
    theta = step_downhill(theta, slopes_at(theta), 0.05 * len(y))
    steps += 1
print(f"  It overflows after {steps} steps.")

print("Another: temp = theta is no copy, so each parameter sees the new values of the others.")
theta = list(ones)
for _ in range(2000):
    temp = theta
    for j in range(4):
        temp[j] = theta[j] - 0.05 * slopes_at(theta)[j]
    theta = temp
print(f"  At rate 0.05, which should diverge: {verdict(theta)}")
print("  That is another algorithm, and its luck hides the bug.")

print("\nStochastic descent reads one row a step: 30,000 steps read as much as 200 full ones.")
chance, theta = random.Random(0), ones
for _ in range(30_000):
    i = int(chance.random() * len(y))
    row = Matrix([X.rows[i]])
    theta = step_downhill(theta, gradient(row, residuals(row, [y[i]], theta)), 0.003)
print(f"  It jitters near the answer, at {rounded(theta, 2)}: {verdict(theta)}")

print("\nTry: the rates 0.0358 and 0.0359, which lie on either side of the largest stable one.")
print("Read next: tinyreg/textbook/descent.py, tinyreg/loop.py and tinyreg/numerics/lbfgs.py")
