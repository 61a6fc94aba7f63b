"""How does a computer find y = 2x from three points? In two ways."""

from fractions import Fraction

from examples.common import offer
from tinyreg import Matrix, gradient_descent, normal_equation
from tinyreg.io import plot_descent

x, y = [1, 2, 3], [2, 4, 6]
X = Matrix.column(x).exact()  # in Fractions, so that you can check every number by hand
print(__doc__)
print(f"\nThe points are x = {x} and y = {y}. We look for theta in y = theta * x.")

print("\nThe normal equation gets there in one go: theta = (X'X)^-1 X'y.")
(theta,) = (X.T @ X).inverse() @ X.T @ y
print(f"  X'X = {(X.T @ X)[0, 0]} and X'y = {(X.T @ y)[0]}, so theta = {theta}.")

print("\nGradient descent starts from a guess, and moves against the slope of the loss.")
theta, rate = Fraction(1), Fraction(5, 100)
for step in range(4):
    residuals = [guess - truth for guess, truth in zip(X @ [theta], y)]
    loss = sum(r * r for r in residuals) / len(y)
    slope = 2 * (X.T @ residuals)[0] / len(y)
    print(f"  step {step}: theta = {theta}, loss {float(loss):.4f}, slope {float(slope):.4f}")
    theta -= rate * slope

print("\nThe library does the same two things.")
print("  normal equation:", normal_equation(x, y, intercept=False))
for steps in (1, 100):
    model = gradient_descent(x, y, intercept=False, learning_rate=0.05, steps=steps, start=[1])
    print(f"  descent, step {steps}: {model}")

print("\nWith an intercept there are two parameters, and descent walks across a valley.")
offer(plot_descent(x, y, learning_rate=0.16, steps=60, start=[3, -1]), "descent.svg")

print("\nTry: set y = [2, 4, 7]. No line fits it exactly, so where does the loss end up?")
print("Read next: tinyreg/matrix.py")
