"""What if X'X has no inverse?"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled

from examples.common import data, rounded
from tinyreg import Matrix, SingularMatrixError, gradient_descent, normal_equation, one_hot

iris = data("iris")
y, species = iris["petal_length"], iris["species"]
names = sorted(set(species))
X = {name: [int(each == name) for each in species] for name in names}
print(__doc__)

print("\nTo predict petal length from the species, give each species a column of 0s and 1s.")
A = Matrix([1, *row] for row in zip(*X.values()))
print("In every row they add up to 1, which is the intercept's column.")
print(f"So X'X has the shape {(A.T @ A).shape} but the rank {(A.T @ A).rank()}:\n")
try:
    normal_equation(X, y)
except SingularMatrixError as error:
    print(error)
print("\nAdd 1 to the intercept, take 1 from each species, and no prediction changes.")
print("There are endlessly many best fits. Each way out picks one of them.")

one_of_each = {name: [int(each == name) for each in names] for name in names}
ways = {
    "Drop a column, as one_hot does": normal_equation(one_hot(species), y),
    "Ask for small coefficients, with a ridge": normal_equation(X, y, ridge=1e-6),
    "Descend, which needs no inverse": gradient_descent(X, y, start=[0, 9, 0, 0]),
}
for way, model in ways.items():
    print(f"\n{way}:\n  {model}\n  predicts {rounded(model.predict(one_of_each), 3)}")

print("\nThe coefficients differ. The predictions are the same: the mean of each species.")
print("\nTry: keep all three columns, and pass intercept=False. What are the coefficients?")
print("Read next: tinyreg/numerics/dependence.py")
