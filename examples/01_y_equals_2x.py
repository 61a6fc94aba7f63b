"""How does a computer find y = 2x from three points? In two ways."""

import sys
from fractions import Fraction
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled

from examples.common import offer
from tinyreg import gradient_descent, normal_equation, textbook
from tinyreg.io import plot_descent
from tinyreg.textbook import Matrix, gradient, loss, residuals

x, y = [1, 2, 3], [2, 4, 6]
X = Matrix([Fraction(value)] for value in x)  # in Fractions, so that you can check it all by hand
print(__doc__)
print(f"\nThe points are x = {x} and y = {y}. We look for theta in y = theta * x.")

print("\nThe normal equation gets there in one go: theta = (X'X)^-1 X'y.")
theta = textbook.normal_equation(X, y)
print(f"  X'X = {(X.T @ X).rows[0][0]} and X'y = {(X.T @ y)[0]}, so theta = {theta[0]}.")

print("\nGradient descent starts from a guess, and moves against the slope of the loss.")
for steps in (0, 1, 2, 3, 100):
    theta = textbook.gradient_descent(X, y, Fraction(5, 100), steps, start=[Fraction(1)])
    r = residuals(X, y, theta)
    shown = theta[0] if steps < 100 else f"{float(theta[0]):.4f}"
    slope = float(gradient(X, r)[0])
    print(f"  step {steps}: theta = {shown}, loss {float(loss(r)):.4f}, slope {slope:.4f}")

print("\nThat was tinyreg.textbook. The library solves the same two problems, and adds checks on")
print("the input, sums that never round, an intercept unless you decline it, and a model to keep.")
print("  normal equation:", normal_equation(x, y, intercept=False))
for steps in (1, 100):
    model = gradient_descent(x, y, intercept=False, learning_rate=0.05, steps=steps, start=[1])
    print(f"  descent, step {steps}: {model}")

print("\nWith an intercept there are two parameters, and descent walks across a valley.")
offer(plot_descent(x, y, learning_rate=0.16, steps=60, start=[3, -1]), "descent.svg")

print("\nTry: set y = [2, 4, 7]. No line fits it exactly, so what is the loss at step 100?")
print("Read next: tinyreg/textbook/least_squares.py")
