"""Print how long a student waits, in each browser: python -m tests.course.timings PYODIDE"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from examples.course.export import export
from tests.playground.browser.browsers import start

from .hosting import hosted
from .student import Student
from .test_exercises import CALLS, begin_to_build, vectors


def seconds_for(student, call):
    """As the notebook's Python measures it, which leaves out the clicks."""
    code = f"import time\nstart = time.perf_counter()\n{CALLS}{call}\n"
    return float(student.run_cell(code + "print(time.perf_counter() - start)").split()[-1])


def measure(student, host):
    student.resize((1366, 768))
    started = time.monotonic()
    student.driver.get(f"{host.address}jupyter/lab/index.html?path=lessons/01_y_equals_2x.ipynb")
    student.wait_for_python()
    student.run_all()
    seconds, requests = time.monotonic() - started, host.requests()
    megabytes = sum(size for _, _, size in requests) / 1e6
    print(f"  cold start to lesson 1's last cell: {seconds:.1f} s")
    print(f"  {len(requests)} requests, of {megabytes:.1f} MB without compression")

    begin_to_build(student, host)
    student.rewrite("vectors.py", vectors("return sum(a) + sum(b)"))
    student.turn_to("build.ipynb")
    first = seconds_for(student, 'check("mine")')
    print(f"  a first check, which fails at stage 1: {first:.1f} s")
    for call in ('check("mine")', 'grade("warmup")'):
        times = [seconds_for(student, call) for _ in range(3)]
        print(f"  {call}: {statistics.median(times):.1f} s, the median of 3")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder, "course")
        export(site, Path(sys.argv[1]))
        for name in ("chromium", "firefox"):
            with hosted(site) as host, start(name) as browser:
                print(name, browser.capabilities["browserVersion"])
                measure(Student(browser), host)
