"""Make small changes to the library, one at a time, and print those that no test notices.

cosmic-ray makes the changes, in a scratch copy of the checkout. See docs/testing.md.
"""

import argparse
import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import coverage
from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code

ROOT = Path(__file__).resolve().parents[2]
NOT_COPIED = shutil.ignore_patterns(".*", "__pycache__", "build", "node_modules")

# The course's tests are left out. Some plant bugs by matching the source, so any change fails them.
LIBRARY = ["tinyreg", "tests", "docs", "README.md"]
COURSE = ["tests/course", "tests/exercises", "tests/playground", "tests/textbook"]
PYTEST = [
    *["-m", "pytest", "-x", "--tb=no", "-m", "", "-p", "no:cacheprovider"],
    *["-p", "tests.benchmarks.mutants_plugin", "--ignore-glob=tests/*lesson*"],
    *[f"--ignore={folder}" for folder in COURSE],
]

# Most mutants fail one of the first few tests, which are run without collecting the others.
FIRST_TESTS = 30

ON_IMPORT = ""  # what coverage.py records in place of a test's name, before the first test
MARK_BEFORE_A_TYPE = {"tfpdef": ":", "annassign": ":", "funcdef": "->"}  # by parso's kind of node
COMMAND_LINE = ("tinyreg/cli/", "tinyreg/__main__.py")


class Mutant(NamedTuple):
    path: str
    line: int
    operator: str
    occurrence: int

    def apply(self, source):
        return mutate_code(source, plugins.get_operator(self.operator)(), self.occurrence)


def read(path):
    return path.read_text(encoding="utf-8")


def is_in_annotation(node):
    """True inside the type of a parameter, of a variable or of a result."""
    while node.parent:
        mark = MARK_BEFORE_A_TYPE.get(node.parent.type)
        if mark and node.get_previous_sibling() == mark:
            return True
        node = node.parent
    return False


def all_mutants(folder):
    """Every mutant that cosmic-ray makes outside the textbook and outside type annotations."""
    classes = {name: plugins.get_operator(name) for name in sorted(plugins.operator_names())}
    operators = {name: make() for name, make in classes.items() if not make.arguments()}
    for file in sorted(folder.glob("tinyreg/**/*.py")):
        path = file.relative_to(folder).as_posix()
        if path.startswith("tinyreg/textbook/"):
            continue
        nodes = list(ast_nodes(get_ast(read(file))))
        for name, operator in operators.items():
            places = [(node, at) for node in nodes for at, _ in operator.mutation_positions(node)]
            for occurrence, (node, (line, _)) in enumerate(places):
                if not is_in_annotation(node):
                    yield Mutant(path, line, name, occurrence)


def run_python(folder, *arguments):
    """Run Python in the folder. The folder's tinyreg is imported before any installed one."""
    variables = {"PYTHONPATH": str(folder), "PYTHONHASHSEED": "0", "PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env={**os.environ, **variables},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


class Baseline:
    """What the tests do with no mutant: the CPU time of each, and the lines that each runs."""

    def __init__(self, folder):
        self.folder = folder
        self.seconds = json.loads(read(folder / "seconds.json"))
        data = coverage.CoverageData(str(folder / ".coverage"))
        data.read()
        self.tests_by_line = {
            Path(file).relative_to(folder).as_posix(): data.contexts_by_lineno(file)
            for file in data.measured_files()
        }

    def tests_for(self, mutant):
        """The tests that run the mutant's statement, the nearest and quickest first."""
        by_line = self.tests_by_line.get(mutant.path, {})
        lines = statement_lines(read(self.folder / mutant.path), mutant.line)
        tests = {test for line in lines for test in by_line.get(line, [])}
        in_file = {test for names in by_line.values() for test in names}
        if tests == {ON_IMPORT}:  # Any test may depend on a constant.
            tests = set(self.seconds)
        if mutant.path.startswith(COMMAND_LINE):  # Coverage does not follow a new process.
            tests |= {test for test in self.seconds if test.startswith("tests/cli/")}
        source = Path(mutant.path)

        def cost(test):
            near = source.stem in test.split("::")[0] or f"/{source.parts[1]}/" in test
            seconds = self.seconds[test] + 0.01
            return test not in in_file, seconds / 10 if near else seconds, test

        return sorted(tests - {ON_IMPORT}, key=cost)


def statement_lines(source, line):
    """The lines of the innermost statement that holds the line, or only the line itself."""
    spans = [
        range(node.lineno, node.end_lineno + 1)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.stmt) and node.lineno <= line <= node.end_lineno
    ]
    return min(spans, key=len, default=[line])


def measure_baseline(folder):
    result = run_python(folder, "-m", "coverage", "run", *PYTEST, *LIBRARY)
    if result.returncode:
        sys.exit(f"The tests fail with no mutant.\n{result.stdout}{result.stderr}")
    return Baseline(folder)


def verdict_of(tests, baseline, folder):
    limits = {test: 3 + 3 * baseline.seconds[test] for test in tests}
    (folder / "plan.json").write_text(json.dumps(limits))
    files = sorted({test.split("::")[0] for test in tests})
    status = run_python(folder, *PYTEST, "--plan=plan.json", *files).returncode
    return "survived" if status == 0 else "out of time" if status < 0 else "killed"


def judge(baseline, mutant):
    """Run the tests on a copy that holds the mutant. Return the verdict and the changed line."""
    source = read(baseline.folder / mutant.path)
    changed = mutant.apply(source)
    tests = baseline.tests_for(mutant)
    verdict = "survived"
    with tempfile.TemporaryDirectory(dir=baseline.folder.parent) as scratch:
        folder = Path(shutil.copytree(baseline.folder, Path(scratch, "copy")))
        (folder / mutant.path).write_text(changed, encoding="utf-8")
        for batch in (tests[:FIRST_TESTS], tests[FIRST_TESTS:]):
            if batch and verdict == "survived":
                verdict = verdict_of(batch, baseline, folder)
    old, new = (text.split("\n")[mutant.line - 1].strip() for text in (source, changed))
    return verdict, f"{mutant.path}:{mutant.line}, {len(tests)} tests\n  - {old}\n  + {new}"


def report(baseline, sample, jobs):
    counts = Counter()
    with ThreadPoolExecutor(jobs) as pool:
        for verdict, change in pool.map(partial(judge, baseline), sample):
            counts[verdict] += 1
            if verdict != "killed":
                print(f"[{sum(counts.values())}/{len(sample)}] {verdict}: {change}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items())))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--size", type=int, default=100, help="the number of mutants")
    parser.add_argument("--jobs", type=int, default=1, help="the number of cores to use")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(ROOT, Path(scratch, "clean").resolve(), ignore=NOT_COPIED))
        mutants = list(all_mutants(folder))
        sample = Random(options.seed).sample(mutants, options.size)
        print(f"{len(sample)} of {len(mutants)} mutants, with seed {options.seed}", flush=True)
        report(measure_baseline(folder), sample, options.jobs)


if __name__ == "__main__":
    main()
