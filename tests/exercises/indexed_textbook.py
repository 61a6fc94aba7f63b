"""Another correct textbook: one file, plain indexed loops, rows in lists, and only public names."""

import math


class Matrix:
    def __init__(self, rows):
        self.rows = [list(row) for row in rows]
        self.shape = (len(self.rows), len(self.rows[0]))

    @staticmethod
    def identity(n):
        return Matrix([[int(i == j) for j in range(n)] for i in range(n)])

    @property
    def T(self):
        n, p = self.shape
        return Matrix([[self.rows[i][j] for i in range(n)] for j in range(p)])

    def times(self, v):
        n, p = self.shape
        if len(v) != p:
            raise ValueError("the shapes do not fit")
        result = [0] * n
        for i in range(n):
            for j in range(p):
                result[i] += self.rows[i][j] * v[j]
        return tuple(result)

    def __matmul__(self, B):
        if isinstance(B, Matrix):
            return Matrix([self.times(column) for column in B.T.rows]).T
        return self.times(B)

    def inverse(self):
        n, p = self.shape
        if n != p:
            raise ValueError("not square")
        M = [self.rows[i] + Matrix.identity(n).rows[i] for i in range(n)]
        for j in range(n):
            for i in range(j + 1, n):
                if abs(M[i][j]) > abs(M[j][j]):
                    M[i], M[j] = M[j], M[i]
            pivot = M[j][j]
            scale = max(abs(self.rows[i][j]) for i in range(n))
            if pivot == 0 or (isinstance(pivot, float) and abs(pivot) < 1e-14 * scale):
                raise ValueError("singular")
            M[j] = [M[j][k] / pivot for k in range(2 * n)]
            for i in range(n):
                if i != j:
                    M[i] = [M[i][k] - M[i][j] * M[j][k] for k in range(2 * n)]
        return Matrix([M[i][n:] for i in range(n)])


def normal_equation(X, y):
    return (X.T @ X).inverse() @ X.T @ y


def residuals(X, y, theta):
    predicted = X.times(theta)
    return tuple(predicted[i] - y[i] for i in range(len(y)))


def loss(r):
    return sum(r[i] ** 2 for i in range(len(r))) / len(r)


def gradient(X, r):
    return tuple(2 / len(r) * total for total in X.T.times(r))


def gradient_descent(X, y, learning_rate, steps, start=None):
    theta = [0.0] * X.shape[1] if start is None else list(start)
    for _ in range(steps):
        slopes = gradient(X, residuals(X, y, theta))
        for j in range(len(theta)):
            theta[j] -= learning_rate * slopes[j]
    return tuple(theta)


def softmax_regression(X, labels, learning_rate, steps):
    n, p = X.shape
    Theta = Matrix([[0.0] * p] * (max(labels) + 1))
    for _ in range(steps):
        scores = (X @ Theta.T).rows
        for i in range(n):
            powers = [math.exp(score - max(scores[i])) for score in scores[i]]
            for k in range(len(powers)):
                residual = powers[k] / sum(powers) - (labels[i] == k)
                for j in range(p):
                    Theta.rows[k][j] -= learning_rate * residual * X.rows[i][j] / n
    return tuple(map(tuple, Theta.rows))
