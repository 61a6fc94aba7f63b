"""What a terminal is shown while a command works, and how a command ends when it is stopped."""

import io
import itertools
import sys
import time

import pytest

from tests.messages import integers_in
from tinyreg.cli import main

ROWS = "x,y\n1,3\n2,5\n3,8\n"


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def screens(self):
        """What the line shows after each carriage return."""
        line = ""
        for text in self.getvalue().split("\r"):
            line = text + line[len(text) :]
            yield line.rstrip()


def progress(cli, monkeypatch, seconds_between_looks):
    """The lines that a fit of ten steps shows, on a clock that moves each time it is read."""
    clock, terminal = itertools.count(1000, seconds_between_looks), Terminal()
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: next(clock))
        patch.setattr(sys, "stderr", terminal)
        cli.output("fit data.csv --target y --steps 10 --learning-rate 0.01", ROWS)
    *screens, last = terminal.screens()
    assert last == "" and "\n" not in terminal.getvalue()
    return list(filter(None, screens))


def test_progress_shows_the_line_and_each_step_in_place_and_is_wiped_at_the_end(cli, monkeypatch):
    reading, *steps = progress(cli, monkeypatch, seconds_between_looks=0.15)
    assert integers_in(reading) == {4}
    assert [min(integers_in(line)) for line in steps] == list(range(1, 11))


def test_progress_changes_at_most_ten_times_a_second(cli, monkeypatch):
    assert len(progress(cli, monkeypatch, seconds_between_looks=1e-4)) == 1


@pytest.mark.parametrize(
    ("error", "status", "word"),
    [
        (KeyboardInterrupt, 130, ""),
        (MemoryError, 2, "memory"),
        (OSError(28, "No space"), 2, "space"),
    ],
)
def test_a_command_that_is_stopped_ends_with_its_status(capsys, monkeypatch, error, status, word):
    class Stopped(io.StringIO):
        def write(self, text):
            raise error

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Stopped())
        assert main(["invert", "2"]) == status
    message = capsys.readouterr().err
    assert word in message and bool(message) == bool(word)


def test_predictions_for_a_terminal_keep_their_tabs_and_show_other_controls(cli, monkeypatch):
    cli.output("fit data.csv --target y --save model.json", "x,y\n1,3\n2,5\n")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", terminal := Terminal())
        cli.output("predict model.json data.csv", "x\tk\n4\ta\x1bb\n")
    assert terminal.getvalue() == "x\tk\tpredicted_y\n4\ta\\x1bb\t9.0\n"


@pytest.mark.parametrize(
    ("flags", "word"), [("--weights x", "--intervals"), ("--intervals", "rows")]
)
def test_intervals_need_their_flag_and_a_row_to_spare(cli, flags, word):
    cli.output("fit data.csv --target y --save model.json", "x,y\n1,3\n2,5\n")
    assert word in cli.error(f"predict model.json data.csv {flags}")


def test_a_new_column_never_takes_the_name_of_one_in_the_file(cli):
    cli.output("fit data.csv --target y --save model.json", "x,y\n1,3\n2,5\n")
    out = cli.output("predict model.json data.csv", "x,predicted_y,predicted_y_\n4,0,0\n")
    assert len(set(out.splitlines()[0].split(","))) == 4


def test_the_accuracy_is_printed_with_its_two_counts(cli):
    out = cli.output("fit data.csv --target k", "x,k\n" + "0,n\n1,y\n" * 3 + "0,y\n1,n\n")
    (line,) = [line for line in out.splitlines() if "0.75" in line and "ccuracy" in line]
    assert integers_in(line) == {6, 8}


@pytest.mark.parametrize(("flags", "is_centred"), [("", True), ("--no-intercept", False)])
def test_without_a_summary_r_squared_still_says_if_it_is_uncentred(cli, flags, is_centred):
    assert (
        "uncentred" not in cli.output(f"fit data.csv --target y --ridge 1 {flags}", ROWS)
    ) == is_centred


def test_json_has_the_steps_and_the_last_loss_of_descent(cli):
    flags = "--no-intercept --learning-rate 0.25 --steps 5"
    result = cli.json(f"fit data.csv --target y {flags}", "x,y\n1,8\n")
    assert (result["steps"], result["loss"]) == (5, 0.25**2)


def test_a_typed_entry_has_at_most_forty_characters(cli):
    assert "1" * 40 in cli.output(f"invert {'1' * 40}")
    assert 40 in integers_in(cli.error(f"invert {'1' * 41}"))
