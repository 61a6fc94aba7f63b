"""How is a matrix inverted, and when is there no inverse?"""

from tinyreg import Matrix, SingularMatrixError, explain_inverse
from tinyreg.textbook.gauss_jordan import eliminate, largest

print(__doc__)
print("\nRow operations turn A into I. The same operations turn I into the inverse.\n")
print(explain_inverse(Matrix([[0, 2], [4, 1]])))

print("\nThat began with a swap, since nothing can be divided by 0. A tiny number is no better.")
print("Take 1e-20 a + b = 1 and a + b = 2, where a and b are both very nearly 1.")
for words, choose in [("without", lambda column, top: top), ("with", largest)]:
    rows = [[1e-20, 1.0, 1.0], [1.0, 1.0, 2.0]]
    list(eliminate(rows, choose))
    print(f"  {words} a swap: a = {rows[0][-1]}, b = {rows[1][-1]}")
print("Dividing by 1e-20 makes numbers so large that the 1 and the 2 are rounded away.")
print("So the pivot is always the largest entry that is left in its column.")

print("\nIn this matrix the second column is twice the first.\n")
singular = Matrix([[1, 2], [2, 4]])
print(explain_inverse(singular))
first, second = singular @ [2, 0], singular @ [0, 1]
print(f"\nIt takes (2, 0) to {first} and (0, 1) to {second}. No matrix could undo both.")
print(f"Its rank is {singular.rank()}, its determinant is {singular.determinant()}, and:")
try:
    singular.exact().inverse()
except SingularMatrixError as error:
    print(f"  {error}")

print('\nTry: python3 -m tinyreg invert "1 2 3; 4 5 6; 7 8 9", and then with 10 in place of 9.')
print("Read next: tinyreg/elimination.py")
