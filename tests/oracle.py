"""The right answers, found slowly and without tinyreg: the one-page lesson, fed Fractions."""

from fractions import Fraction
from importlib import import_module

whole_idea = import_module("examples.00_the_whole_idea")


def fractions(rows):
    return [list(map(Fraction, row)) for row in rows]


def design(X, intercept=True):
    """X in Fractions, with a column of ones in front for the intercept."""
    return fractions([1] * intercept + list(row) for row in X)


def best_theta(X, y, intercept=True, weights=None, ridge=0):
    """θ = (XᵀCX + ridge·I)⁻¹·XᵀCy for row weights C, with the intercept not penalised."""
    X, weights = design(X, intercept), weights or [1] * len(y)
    XtC = whole_idea.transpose([[Fraction(c) * x for x in row] for c, row in zip(weights, X)])
    A = whole_idea.multiply(XtC, X)
    for j in range(intercept, len(A)):
        A[j][j] += Fraction(ridge)
    return whole_idea.times(whole_idea.inverse(A), whole_idea.times(XtC, list(map(Fraction, y))))


def predictions(X, theta):
    """Xθ. If θ is longer than a row, it begins with an intercept."""
    return whole_idea.times(design(X, len(theta) > len(X[0])), list(map(Fraction, theta)))


def residuals(X, y, theta):
    return [guess - Fraction(truth) for guess, truth in zip(predictions(X, theta), y)]


def loss(X, y, theta, weights=None, ridge=0):
    """(Σ cᵢ·rᵢ² + ridge·‖w‖²) / Σ cᵢ."""
    weights = list(map(Fraction, weights or [1] * len(y)))
    squares = sum(c * r * r for c, r in zip(weights, residuals(X, y, theta)))
    penalty = Fraction(ridge) * sum(Fraction(w) ** 2 for w in theta[-len(X[0]) :])
    return (squares + penalty) / sum(weights)


def slopes(function, theta, h):
    """The gradient by finite differences: (f(θ + h) − f(θ − h)) / 2h, a parameter at a time."""

    def nudged(j, by):
        return function((*theta[:j], theta[j] + by, *theta[j + 1 :]))

    return [(nudged(j, h) - nudged(j, -h)) / (2 * h) for j in range(len(theta))]
