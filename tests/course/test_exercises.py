"""A student builds the textbook, and writes laws."""

import re
import shutil
from zipfile import ZipFile

from examples.course.export import export
from examples.exercises.blanks import with_blanks, write_blanks
from tests.playground.browser.driving import until

from .expected import SOLUTIONS, checked
from .hosting import hosted
from .student import CELLS, FRONT, PRINTED

CALLS = "from examples.exercises.notebook import check, grade, hand_in\n"
CHECK = CALLS + 'check("mine")'
RIGHT = """if len(a) != len(b):
        raise ValueError("the lengths differ")
    return sum(x * y for x, y in zip(a, b))"""
STRONGER = """
@given(st.integers(-(10**6), 10**6))
def test_the_line_doubles_a_large_integer(x):
    assert normal_equation([1, 2, 3], [2, 4, 6]).predict([x]) == [2 * x]
"""


def vectors(body):
    """The text of vectors.py, with this body for dot."""
    return re.sub(r"raise NotImplementedError.*", body, with_blanks("vectors.py"))


def begin_to_build(student, host):
    student.begin(host.address, "Build the textbook")
    student.click_on(f"{FRONT} a", "mine/vectors.py")


def check_with(student, body):
    """Write dot in the editor, save it, and check it."""
    student.rewrite("vectors.py", vectors(body))
    student.turn_to("build.ipynb")
    return without_progress(student.run_cell(CHECK))


def without_progress(printed):
    return printed.lstrip(".\n")


def passed(printed):
    return re.findall(r"^ ?\d+  (\S+) +passed$", printed, re.MULTILINE)


def score(printed):
    return int(re.search(r"Score: (\d+) of", printed)[1])


def test_a_wrong_dot_is_explained_mended_kept_and_handed_in(student, site, pyodide, tmp_path):
    wrong = "return sum(a) + sum(b)"
    write_blanks(tmp_path / "mine")
    (tmp_path / "mine/vectors.py").write_text(vectors(wrong), encoding="utf-8")
    explanation = checked("mine", cwd=tmp_path)
    assert "Stage 1, dot, breaks a law" in explanation

    site = shutil.copytree(site, tmp_path / "course")
    (site / "timetable.html").write_text("The teacher's own page")
    with hosted(site, directives="add_header Cache-Control no-cache;") as host:
        begin_to_build(student, host)
        assert check_with(student, wrong) == explanation
        assert passed(check_with(student, RIGHT)) == ["dot"]

        export(site, pyodide)
        assert (site / "timetable.html").exists()
        student.reload()
        board = without_progress(student.run_cell(CHECK))
        assert passed(board) == ["dot"]

        student.run_cell(CALLS + 'hand_in("mine")')
        with ZipFile(student.download("mine.zip", tmp_path)) as archive:
            archive.extractall(tmp_path / "marker")
        assert checked("mine", cwd=tmp_path / "marker") == board
        assert (tmp_path / "marker/mine/vectors.py").read_text(encoding="utf-8") == vectors(RIGHT)
        assert host.missing() == set()


def test_work_is_brought_back_and_code_without_end_does_no_harm(student, host):
    begin_to_build(student, host)
    assert "endless loop" in check_with(student, "while True: pass")
    assert "calls itself" in check_with(student, "return dot(a, b)")

    student.enter_folder("mine")  # as the start page says
    student.drop("vectors.py", vectors(RIGHT).encode())
    student.click_on(".jp-Dialog-button", "Overwrite")
    until(lambda: not student.all(".jp-Dialog"))
    assert passed(student.run_cell(CHECK)) == ["dot"]


def test_a_stronger_property_scores_more_and_leaves_no_bug_behind(student, host, site):
    student.begin(host.address, "Write the laws")
    student.start_cell(student.cell(0))
    until(lambda: re.search(r"Planting 7 bugs \.+$", student.one(CELLS, PRINTED)))  # its progress
    assert score(student.result()) == 1

    student.click_on(f"{FRONT} a", "levels/warmup.py")
    starter = (site / "jupyter/files/levels/warmup.py").read_text(encoding="utf-8")
    student.rewrite("warmup.py", starter + STRONGER)
    student.turn_to("levels.ipynb")
    assert score(student.run_cell(student.cell(0))) > 1

    # The solution holds on the correct library and fails on every bug. It runs @given in a cell.
    solution = (SOLUTIONS / "warmup.py").read_text(encoding="utf-8")
    calls = "".join(
        f"{name}()\n" for name in re.findall(r"^def (test_\w+)", solution, re.MULTILINE)
    )
    assert student.run_cell(f"{solution}\n{calls}print('All hold.')") == "All hold.\n"
