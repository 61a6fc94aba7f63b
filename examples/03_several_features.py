"""Can three measurements of an iris tell us the fourth?"""

from examples.common import data, offer, rounded
from tinyreg import Matrix, gradient_descent, mean_squared_error, normal_equation
from tinyreg.io import plot_fit, plot_residuals

iris = data("iris")
y = iris["sepal_length"]
X = {name: iris[name] for name in ("sepal_width", "petal_length", "petal_width")}
print(__doc__)

print("\nEach flower is a row of A: a 1 for the intercept, and then its three measurements.")
A = Matrix([1, *row] for row in zip(*X.values()))
print(f"A has the shape {A.shape}, but A'A only {(A.T @ A).shape}, and that is what we invert.")

model = normal_equation(X, y)
descended = gradient_descent(X, y)
print("  (A'A)^-1 A'y:    ", rounded((A.T @ A).inverse() @ A.T @ y, 6))
print("  normal_equation: ", rounded(model.theta, 6))
print("  gradient_descent:", rounded(descended.theta, 6), f"in {len(descended.losses) - 1} steps")

print(f"\n{model}")
loss = mean_squared_error(y, model.predict(X))
print(f"The least loss is {loss:.6f}, so a typical miss is {loss**0.5:.2f} cm.")
print(f"The line explains {model.score(X, y):.1%} of the variance in sepal length.")
offer(plot_fit(model, X, y), "fit.svg")
offer(plot_residuals(model, X, y), "residuals.svg")

alone = normal_equation({"petal_width": X["petal_width"]}, y)
print(f"\nDo wider petals mean shorter sepals, then? On its own: {alone}")
print("A coefficient tells what its column adds when the other columns are held still.")

print("\nTry: leave out petal_length. What becomes of the sign of petal_width?")
print("Read next: tinyreg/normal.py")
