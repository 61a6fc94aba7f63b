# %% [markdown]
# # 0. What does all of it look like on one page?
#
# Linear regression finds the line that passes nearest to some points. This page does that in two
# ways, which lessons 1 to 4 explain. It needs nothing but Python, so paste it anywhere.
#
# A vector is a list of numbers, and a matrix is a list of rows. The numbers may be floats, or
# Fractions, in which every result is exact. We need four operations:
#
# - The **dot product** multiplies two vectors entry by entry, and adds up the results.
#   For [1, 2] and [3, 4] it is 1·3 + 2·4 = 11.
# - The **transpose** Aᵀ has the columns of A as its rows.
#   The transpose of [[1, 2], [3, 4]] is [[1, 3], [2, 4]].
# - The **product** AB of two matrices has, in row i and column j, the dot product of row i of A
#   with column j of B.
# - The product Av of a matrix and a vector lists the dot product of each row of A with v.

# %%
from typing import Any

Vector = list[Any]
Matrix = list[Vector]


def dot(a: Vector, b: Vector) -> Any:
    return sum(x * y for x, y in zip(a, b))


def transpose(A: Matrix) -> Matrix:
    return [list(column) for column in zip(*A)]


def multiply(A: Matrix, B: Matrix) -> Matrix:
    return [[dot(row, column) for column in transpose(B)] for row in A]


def times(A: Matrix, v: Vector) -> Vector:
    return [dot(row, v) for row in A]


# %% [markdown]
# To divide by a matrix A, multiply by its **inverse** A⁻¹, which undoes A: A⁻¹(Av) is v again.
# This is the longest function here. Take it on trust until lesson 2.


# %%
def inverse(A: Matrix) -> Matrix:
    """Gauss-Jordan: the row operations that turn [A | I] into [I | the inverse]."""
    n = len(A)
    rows = [list(row) + [int(i == j) for j in range(n)] for i, row in enumerate(A)]
    for j in range(n):
        best = max(range(j, n), key=lambda i: abs(rows[i][j]))  # the largest pivot rounds least
        rows[j], rows[best] = rows[best], rows[j]
        pivot = rows[j][j]
        if pivot == 0:
            raise ValueError("the matrix is singular: it has no inverse")
        rows[j] = [entry / pivot for entry in rows[j]]
        for i in range(n):
            if i != j:
                factor = rows[i][j]
                rows[i] = [a - factor * b for a, b in zip(rows[i], rows[j])]
    result = [row[n:] for row in rows]
    # In floats, a pivot that should be 0 can come out near 1e-16, and the result is then huge.
    for row, column in zip(result, transpose(A)):
        size = sum(abs(a * b) for a, b in zip(row, column))
        if isinstance(size, float) and size > 1e13:
            raise ValueError("the matrix is singular, or too nearly so to invert in floats")
    return result


# %% [markdown]
# X has a row for each point, and y has the values to predict. A line is a vector θ (theta), and it
# predicts Xθ. The best line has the least mean squared error. One formula gives it at once, and
# small steps downhill reach it in the end. In the code, X' is the transpose Xᵀ.


# %%
def normal_equation(X: Matrix, y: Vector) -> Vector:
    """theta = (X'X)^-1 X'y: the answer in one go."""
    Xt = transpose(X)
    return times(inverse(multiply(Xt, X)), times(Xt, y))


def gradient_descent(X: Matrix, y: Vector, learning_rate: Any, steps: int) -> Vector:
    """theta <- theta - rate * (2/n) X'(X theta - y): the answer a little at a time."""
    theta: Vector = [0] * len(X[0])
    for _ in range(steps):
        residuals = [guess - truth for guess, truth in zip(times(X, theta), y)]
        gradient = [2 * total / len(y) for total in times(transpose(X), residuals)]
        theta = [value - learning_rate * slope for value, slope in zip(theta, gradient)]
    return theta


# %% [markdown]
# Both find that these three points lie on y = 1 + 2x.

# %%
if __name__ == "__main__":
    X = [[1, 1], [1, 2], [1, 3]]  # the column of ones gives the line an intercept
    y = [3, 5, 7]
    print("normal equation:  y = {:.4f} + {:.4f} x".format(*normal_equation(X, y)))
    print("gradient descent: y = {:.4f} + {:.4f} x".format(*gradient_descent(X, y, 0.1, 1000)))

# %% [markdown]
# **Try:** Change `y = [3, 5, 7]` to `y = [3, 5, 8]`. No line passes through all three now. Which
# comes nearest?
#
# **Read next:** [the textbook](../tinyreg/textbook/__init__.py), which is this page with its
# reasons, and the rest of a first course.
#
# **Answer:** y = 0.3333 + 2.5x, by both methods.
