"""Chunks summed by an executor give the fit of one pass over all the rows."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from examples.chunks import fit_chunks, read_chunk
from tests.tables import ROOT
from tinyreg import normal_equation


def test_chunks_in_any_order_give_the_bits_of_one_pass():
    (X, y), (more_X, more_y) = read_chunk(0), read_chunk(1)
    whole = normal_equation({name: X[name] + more_X[name] for name in X}, y + more_y)
    with ThreadPoolExecutor(2) as executor:
        assert fit_chunks(executor, [1, 0]) == whole


def test_the_example_runs_in_processes_with_nothing_installed_and_prints_what_threads_find():
    command = [sys.executable, "-E", "-S", "-m", "examples.chunks"]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
    with ThreadPoolExecutor(1) as executor:
        model = fit_chunks(executor, range(8))
    assert printed == f"{model}\n\n{model.summary()}\n"
    intervals = model.summary().confidence_intervals(0.999)
    assert all(low < truth < high for truth, (low, high) in zip([20, 3, -0.5], intervals))
