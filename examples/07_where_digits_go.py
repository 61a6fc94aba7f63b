"""The formula is right, so why can its answer be wrong?"""

import math
import sys
from fractions import Fraction
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled

from examples.common import data
from tinyreg import Matrix, SingularMatrixError, normal_equation, polynomial_features, textbook
from tinyreg.textbook.vectors import Rows, Vector


def digits(found: Vector, truth: Vector) -> str:
    """How many digits of the worst coefficient are right. A float holds about 16."""
    worst = max(abs(Fraction(a) / b - 1) for a, b in zip(found, truth))
    return f"{-math.log10(max(worst, 1e-16)):.0f} digits"


def compare(rows: Rows, y: Vector) -> None:
    X = Matrix([1, *row] for row in rows)
    truth = textbook.normal_equation(X.exact(), list(map(Fraction, y)))
    try:
        print("  the formula in floats:", digits(textbook.normal_equation(1.0 * X, y), truth))
    except SingularMatrixError:
        print("  the formula in floats: X'X can no longer be told from a singular matrix")
    model = normal_equation(rows, y)
    print("  normal_equation:      ", digits([model.intercept, *model.coefficients], truth))


print(__doc__)
print(f"\nA float rounds: 1e16 + 1 - 1e16 is {1e16 + 1 - 1e16}. Every sum in X'X rounds like that.")
print("Where columns are nearly alike, the answer hangs on just the digits that were lost.")
print("We measure against the same formula in Fractions, which never round.")

print("\nLongley's economic series all rise together:")
longley = data("longley")
employment = longley.pop("employment")
compare(list(zip(*longley.values())), employment)

x = [10 + i / 10 for i in range(30)]
for degree in (1, 3, 5):
    print(f"\nA polynomial of degree {degree} through sin(x), for x from 10 to 13:")
    compare(polynomial_features(x, degree), list(map(math.sin, x)))

top, bottom = (0.1).as_integer_ratio()
print(f"\nThe cure: every float is a ratio of integers. 0.1 is {top} / {bottom}.")
print("Python's integers never round, so normal_equation adds up X'X in those.")

print("\nTry: start x at 0 and not at 10. Why does the formula in floats do so much better?")
print("Read next: tinyreg/numerics/moments.py")
