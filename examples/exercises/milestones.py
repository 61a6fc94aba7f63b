"""Milestones: real fits that run on a learner's own textbook, once its stages allow them."""

from __future__ import annotations

from pathlib import Path
from types import ModuleType

from tinyreg import Classifier
from tinyreg.inputs.blocks import Header
from tinyreg.io import plot_fit, read_csv
from tinyreg.textbook.vectors import Rows, Vector

from .channel import Channel
from .jobs import Job
from .results import THE_FILE
from .source import ROOT
from .textbooks import Textbook

IRIS = ROOT / "data" / "iris.csv"
MEASURES = ("sepal_width", "petal_length", "petal_width")
PETALS = ("petal_length", "petal_width")


def y_equals_2x(yours: ModuleType, folder: Path) -> str:
    (slope,) = yours.normal_equation(yours.Matrix([[1], [2], [3]]), [2, 4, 6])
    return f"From three points, your normal equation finds y = {float(slope):g}x."


def iris_by_the_normal_equation(yours: ModuleType, folder: Path) -> str:
    iris = read_csv(IRIS)
    X = yours.Matrix([[1, *row] for row in zip(*(iris[name] for name in MEASURES))])
    line = equation(yours.normal_equation(X, iris["sepal_length"]))
    return f"From 150 irises, it finds\n    {line}"


def iris_by_descent(yours: ModuleType, folder: Path) -> str:
    iris = read_csv(IRIS)
    rows, means = centred([iris[name] for name in MEASURES])
    theta = yours.gradient_descent(yours.Matrix(rows), iris["sepal_length"], 0.2, 1000)
    line = equation(uncentred(theta, means))
    why = "The columns were centred first: each had its mean taken off, which saves many steps."
    return f"With no inverse, 1,000 steps of your descent find\n    {line}\n{why}"


def species_by_softmax(yours: ModuleType, folder: Path) -> str:
    iris = read_csv(IRIS)
    columns, species = [iris[name] for name in PETALS], iris["species"]
    classes = tuple(sorted(set(species)))
    rows, means = centred(columns)
    Theta = yours.softmax_regression(yours.Matrix(rows), list(map(classes.index, species)), 1, 300)
    lines = tuple(tuple(uncentred(line, means)) for line in Theta)
    classifier = Classifier(classes, lines, Header(PETALS, named=True), target="species")
    right = round(150 * classifier.score(iris, species))
    plot_fit(classifier, iris, species).save(folder / "species.svg")
    picture = f"{folder.name}/species.svg"
    return f"From their petals, your softmax names {right} of the 150 rightly. See {picture}."


def a_degree_by_cross_validation(yours: ModuleType, folder: Path) -> str:
    trees = read_csv(IRIS.with_name("trees.csv"))
    x, y = yours.standardise(list(trees["diameter"])), list(trees["volume"])
    lines, errors = ["For the volumes of 31 trees, in powers of their diameters:"], {}
    for degree in range(1, 7):
        X = yours.powers(x, degree)
        r_squared = yours.r_squared(y, yours.residuals(X, y, yours.normal_equation(X, y)))
        errors[degree] = error = yours.cross_validate(yours.normal_equation, X, y, len(y))
        lines.append(f"    degree {degree}: R^2 = {r_squared:.4f}, leave-one-out error {error:.1f}")
    best = min(errors, key=errors.__getitem__)
    return "\n".join([*lines, f"R^2 only rises. Your cross-validation chooses degree {best}."])


# Each milestone, after the stage that earns it.
MILESTONES = (
    ("normal-equation", y_equals_2x),
    ("normal-equation", iris_by_the_normal_equation),
    ("descent", iris_by_descent),
    ("softmax-regression", species_by_softmax),
    ("validation", a_degree_by_cross_validation),
)


def centred(columns: Rows) -> tuple[Rows, Vector]:
    """Rows of a 1 and each column less its mean, on which descent is far quicker; and the means."""
    means = [sum(column) / len(column) for column in columns]
    return [[1, *(x - mean for x, mean in zip(row, means))] for row in zip(*columns)], means


def uncentred(theta: Vector, means: Vector) -> Vector:
    """The same line, for the columns as they were."""
    intercept, *slopes = theta
    return [intercept - sum(slope * mean for slope, mean in zip(slopes, means)), *slopes]


def equation(theta: Vector) -> str:
    intercept, *slopes = map(float, theta)
    terms = [f"{slope:.3f}*{name}" for slope, name in zip(slopes, MEASURES)]
    return " + ".join([f"sepal_length = {intercept:.3f}", *terms]).replace("+ -", "- ")


def run(job: Job, channel: Channel, theirs: Textbook) -> None:
    channel.send(THE_FILE, "passed")
    for stage, milestone in MILESTONES:
        if stage in job.only:
            name = milestone.__name__.replace("_", " ")
            channel.begin(name)
            try:
                news = milestone(theirs.package, theirs.folder)
            except Exception as error:
                channel.report(channel.failure(name, error))
            else:
                channel.send(name, "passed", [news])
