"""Every kind of Python passes smoke.py, and gets the same bits."""

import json

from .programs import HERE, NEWEST, OLDEST, require, run, smoke_isolated


def test_the_oldest_cpython(checkout, bits):
    require(OLDEST)
    report = smoke_isolated(checkout, OLDEST)
    assert (report["implementation"], report["version"][:2]) == ("CPython", [3, 9])
    assert report["bits"] == bits


def test_the_newest_cpython(checkout, bits):
    require(NEWEST)
    report = smoke_isolated(checkout, NEWEST)
    assert report["implementation"] == "CPython" and report["version"] >= [3, 15]
    assert report["bits"] == bits


def test_pypy(checkout, bits):
    require("pypy3")
    report = smoke_isolated(checkout, "pypy3")
    assert report["implementation"] == "PyPy"
    assert report["bits"] == bits


def test_pyodide_under_node(site, checkout, bits):
    require("node")
    report = json.loads(run("node", HERE / "pyodide.mjs", site, checkout, cwd=site))
    assert report["platform"] == "emscripten"
    assert report["bits"] == bits
