"""What if the data is too large for one pass? Sum it in chunks, anywhere, and add up the sums.

    python -m examples.chunks

Each worker reads its own chunk and sends back only its `Moments`, a few dozen integers. The
sums are exact, so the fit has the same bits however the rows were split and whoever finished
first. Any `concurrent.futures` executor will do, such as Dask's `client.get_executor()`.
"""

from collections.abc import Iterable
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import reduce
from operator import add
from random import Random

from tinyreg import LinearModel, Moments, solve_moments

ROWS_IN_A_CHUNK = 10_000


def read_chunk(number: int) -> tuple[dict[str, list[float]], list[float]]:
    """Made-up houses, at 20 + 3·size − 0.5·age give or take 10. Yours would come from a file."""
    draw = Random(number).uniform
    sizes = [draw(30, 200) for _ in range(ROWS_IN_A_CHUNK)]
    ages = [draw(0, 80) for _ in range(ROWS_IN_A_CHUNK)]
    prices = [20 + 3 * size - 0.5 * age + draw(-10, 10) for size, age in zip(sizes, ages)]
    return {"size": sizes, "age": ages}, prices


def sum_chunk(number: int) -> Moments:
    """The workers' part: rows in, sums out."""
    return Moments.of(*read_chunk(number))


def fit_chunks(executor: Executor, numbers: Iterable[int]) -> LinearModel:
    """Our part: add up the sums, and solve once."""
    return solve_moments(reduce(add, executor.map(sum_chunk, numbers)))


def main() -> None:
    with ProcessPoolExecutor(max_workers=2) as executor:
        model = fit_chunks(executor, range(8))
    print(model, model.summary(), sep="\n\n")


if __name__ == "__main__":
    main()
