"""How is a matrix inverted, and when is there no inverse?"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled

import tinyreg
from tinyreg import explain_inverse
from tinyreg.textbook import Matrix
from tinyreg.textbook.gauss_jordan import Row, eliminate, largest


def no_swap(column: Row, top: int) -> int:
    return top


print(__doc__)
print("\nRow operations turn A into I. The same operations turn I into the inverse.\n")
A = Matrix([[0, 2], [4, 1]])
print(explain_inverse(A.rows))
print(f"\nA.inverse() takes those very steps:\n{A.inverse()}")

print("\nThat began with a swap, since nothing can be divided by 0. A tiny number is no better.")
print("Take 1e-20 a + b = 1 and a + b = 2, where a and b are both very nearly 1.")
for words, choose in [("without a swap", no_swap), ("with a swap", largest)]:
    rows = [[1e-20, 1.0, 1.0], [1.0, 1.0, 2.0]]
    pivots = [step.pivot for step in eliminate(rows, choose)]
    print(f"  {words}: a = {rows[0][-1]}, b = {rows[1][-1]}, from the pivots {pivots}")
print("Dividing by 1e-20 makes numbers so large that the 1 and the 2 are rounded away.")
print("So the pivot is always the largest entry that is left in its column.")

print("\nIn this matrix the second column is twice the first.\n")
singular = Matrix([[1, 2], [2, 4]])
print(explain_inverse(singular.rows))
first, second = singular @ [2, 0], singular @ [0, 1]
print(f"\nIt takes [2, 0] to {first} and [0, 1] to {second}. No matrix could undo both:")
try:
    singular.inverse()
except ValueError as error:
    print(f"  {error}")

print("\nThe library's Matrix is a subclass of this one. It checks its entries, and scales floats")
print("before it eliminates. From the same pivots it also finds the rank and the determinant.")
checked = tinyreg.Matrix(singular)
print(f"  Here the rank is {checked.rank()}, and the determinant is {checked.determinant()}.")

print('\nTry: python3 -m tinyreg invert "1 2 3; 4 5 6; 7 8 9", and then with 10 in place of 9.')
print("Read next: tinyreg/textbook/gauss_jordan.py")
