"""The recipes that install nothing work as they are written, and under `python -I -S`."""

from .programs import smoke_isolated
from .recipes import block, follow


def test_a_bare_copy_of_the_folder(checkout, clean, bits):
    assert follow("Copy the folder", checkout, clean) == "y = 2*x\n"
    assert smoke_isolated(checkout.parent / "project")["bits"] == bits


def test_a_zip_on_the_path(checkout, clean, bits):
    assert "petal_width = " in follow("A zip on the path", checkout, clean)
    assert smoke_isolated(checkout.parent / "zipped" / "tinyreg.zip")["bits"] == bits


def test_the_wheel_as_a_zip_on_the_path(wheel, bits):
    assert smoke_isolated(wheel)["bits"] == bits


def test_the_one_page_version(checkout, clean):
    assert follow("One page to paste", checkout, clean) == block("One page to paste", "text")
