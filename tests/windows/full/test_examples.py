"""A lesson and the playground."""

import socket
from xml.etree import ElementTree

import pytest


def test_a_lesson_prints_to_a_file_and_draws(cmd, checkout):
    cmd(r'python examples\01_y_equals_2x.py "my plots" > lesson.txt')
    assert "X'X = [ 14 ]  X'y = 28  theta = 2\n" in (checkout / "lesson.txt").read_text()
    picture = ElementTree.parse(checkout / "my plots" / "residuals.svg")
    assert "A guess that is too low" in picture.getroot().itertext()


def test_the_playground_refuses_a_port_that_is_taken(cmd):
    """Wine refuses even to share a port, but gives another reason. So the reason is checked."""
    with socket.create_server(("127.0.0.1", 0)) as ours, socket.socket() as second:
        address = ours.getsockname()
        with pytest.raises(OSError) as in_use:
            second.bind(address)
        output = cmd(f"python -m examples.playground --no-browser --port {address[1]}", status=1)
    assert f"cannot use port {address[1]}: {in_use.value.strerror}. Try --port 0." in output
