"""Print the correct digits on NIST's sets: python -m tests.benchmarks.nist FOLDER"""

import argparse
import warnings
from importlib.util import find_spec
from pathlib import Path

from tests import nist_files
from tinyreg import normal_equation


def ours(data):
    return list(map(float, normal_equation(data.X, data.y, intercept=data.intercept).theta))


def design(data):
    return [[1.0] * data.intercept + list(map(float, row)) for row in data.X]


def numpy_lstsq(data):
    import numpy

    return numpy.linalg.lstsq(design(data), data.y, rcond=None)[0]


def scikit_learn(data, **options):
    from sklearn.linear_model import LinearRegression

    X = [list(map(float, row)) for row in data.X]
    fit = LinearRegression(fit_intercept=data.intercept, **options).fit(X, data.y)
    return [fit.intercept_] * data.intercept + list(fit.coef_)


def statsmodels_qr(data):
    from statsmodels.api import OLS

    return OLS(data.y, design(data)).fit(method="qr").params


def statistics_digits(data):
    summary = normal_equation(data.X, data.y, intercept=data.intercept).summary()
    found = [*summary.standard_errors, summary.residual_std, summary.r2]
    return nist_files.digits(found, [*data.standard_errors, data.residual_std, data.r2])


SOLVERS = [
    ("tinyreg", "tinyreg", ours),
    ("numpy `lstsq`", "numpy", numpy_lstsq),
    ("scikit-learn", "sklearn", scikit_learn),
    ("scikit-learn, `tol=0`", "sklearn", lambda data: scikit_learn(data, tol=0)),
    ("statsmodels, QR", "statsmodels", statsmodels_qr),
]


def show(name, values):
    print(f"| {name} |", " | ".join(f"{value:.1f}" for value in values), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds Norris.dat, Filip.dat and the others")
    folder = parser.parse_args().folder
    if missing := [name for name in nist_files.NAMES if not (folder / f"{name}.dat").exists()]:
        parser.error(f"{folder} has no {missing[0]}.dat")
    sets = [nist_files.read(folder / f"{name}.dat") for name in nist_files.NAMES]
    warnings.simplefilter("ignore")
    print("| |", " | ".join(nist_files.NAMES), "|\n" + "|---" * (len(sets) + 1) + "|")
    for name, package, solve in SOLVERS:
        if find_spec(package):
            show(name, [nist_files.digits(solve(data), data.theta) for data in sets])
    show("tinyreg's summary", map(statistics_digits, sets))


if __name__ == "__main__":
    main()
