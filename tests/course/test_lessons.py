"""A student takes lessons, fits a file, and opens the playground."""

from tests.playground.browser.driving import until
from tests.playground.browser.test_site import FEWEST_TYPES

from .expected import plots_in, printed_by
from .hosting import hosted
from .student import FRONT


def test_lessons_open_in_one_click_and_run_with_their_plots_and_links(student, site):
    with hosted(site, FEWEST_TYPES) as host:
        student.begin(host.address, "lesson 0")
        assert student.run_all() == printed_by("00_the_whole_idea")

        student.open_file("03_several_features")
        student.wait_for_python()
        assert student.run_all() == printed_by("03_several_features")
        until(lambda: student.plots() == [True] * plots_in("03_several_features"))

        student.click_on(f"{FRONT} a", "matrix.py")
        student.find(".jp-FileEditor", "class Matrix")
        student.find(FRONT, "read-only")
        assert host.missing() == set()


def test_a_file_that_is_dragged_in_is_fitted_and_plotted(student, host):
    student.begin(host.address, "your own data")
    # By hand: the means are 2 and 5, Sxy = 5 and Sxx = 2, so the line is 0 + 2.5x.
    student.drop("my café.csv", "größe;y\r\n1;3\r\n2;4\r\n3;8\r\n".encode())
    for index, (old, new) in enumerate(
        [("data/trees.csv", "my café.csv"), ("volume ~ diameter", "y ~ größe")]
    ):
        student.write_cell(student.cell(index).replace(old, new), index)
    printed = student.run_all()
    assert printed.startswith("['größe', 'y']\n")
    assert "y = 2.5*größe" in printed
    until(lambda: student.plots() == [True])

    student.run_cell('plot_fit(model, table).save("saved.svg")')
    student.open_file("saved.svg")
    until(lambda: student.one(".jp-ImageViewer img", "it.naturalWidth"))
    student.turn_to("your_data.ipynb")

    # Tab completes a name. We ask the kernel, since the page waits only a moment for its answer.
    assert "normal_equation" in student.run_cell(
        "import tinyreg; print(get_ipython().kernel.complete('tinyreg.norm', 12)['matches'])"
    )


def test_the_playground_opens_in_one_click(student, host):
    student.follow(host.address, "playground")
    assert student.open("invert").text("words") == "Start with [A | I]."
    assert host.missing() == set()
