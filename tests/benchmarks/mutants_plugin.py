"""The pytest plugin of mutants.py. It works in the scratch copy, in one of two ways.

Without a plan, it records the CPU time of each test, and tells coverage.py which test is running.
With a plan, it runs the planned tests in the plan's order, each with its own limit of CPU time.
"""

import json
import resource
import signal
import time
from pathlib import Path

import pytest
from hypothesis import Phase, settings

MEMORY = 2 * 2**30  # bytes
SECONDS_TO_IMPORT = 30
SECONDS_FOR_A_PROCESS = 300  # This also ends a process that a test has started.


def limit_cpu_time(seconds):
    """End this process after so much CPU time. Other work on the machine does not count."""
    signal.setitimer(signal.ITIMER_PROF, seconds)


class Record:
    def __init__(self):
        import coverage

        self.coverage = coverage.Coverage.current()
        self.seconds = {}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        self.coverage.switch_context(item.nodeid)
        start = time.process_time()
        result = yield
        self.seconds[item.nodeid] = time.process_time() - start
        return result

    def pytest_sessionfinish(self):
        Path("seconds.json").write_text(json.dumps(self.seconds))


class Follow:
    def __init__(self, limits):
        self.limits = limits
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_FOR_A_PROCESS, SECONDS_FOR_A_PROCESS))
        limit_cpu_time(SECONDS_TO_IMPORT)

    def pytest_collection_modifyitems(self, items):
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[name] for name in self.limits if name in by_name]

    def pytest_runtest_logstart(self, nodeid):
        limit_cpu_time(self.limits[nodeid])

    def pytest_runtest_logfinish(self):
        limit_cpu_time(0)


def pytest_addoption(parser):
    parser.addoption("--plan", help="a JSON file that maps each test to its limit in seconds")


def pytest_configure(config):
    settings.register_profile("mutants", settings(), phases=[Phase.explicit, Phase.generate])
    settings.load_profile("mutants")
    plan = config.getoption("plan")
    config.pluginmanager.register(Follow(json.loads(Path(plan).read_text())) if plan else Record())
