"""The command as a real process: pipes, terminals, interruptions and memory."""

import os
import signal
import subprocess
import sys
import tracemalloc

import pytest

from tests.cli.conftest import ROOT

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")


def start(command, **options):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "ascii"}
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    arguments = [sys.executable, "-m", "tinyreg", *command.split()]
    return subprocess.Popen(arguments, env=environment, **{**streams, **options})


def test_standard_input_and_an_ascii_terminal_lose_nothing(cli):
    rows = "größe,y\n1,2\n2,4\n".encode()
    out, err = start("fit - --target y --save model.json").communicate(rows)
    assert (out.splitlines()[0], err) == (rb"y = 2*gr\xf6\xdfe", b"")
    out, _ = start("predict model.json -").communicate(rows)
    assert out.decode().splitlines() == ["größe,y,predicted_y", "1,2,2.0", "2,4,4.0"]


@posix
def test_input_from_a_redirection_is_not_overwritten(cli):
    cli.output("fit data.csv --target y", "x,y\n1,2\n2,4\n")
    with open("data.csv") as file:
        _, err = start("fit - --target y --save data.csv", stdin=file).communicate()
    assert b"would overwrite the input" in err


@posix
def test_a_closed_pipe_ends_quietly():
    with start("fit - --target y") as process:
        process.stdout.close()
        process.stdin.write(b"x,y\n1,2\n2,4\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix
def test_a_terminal_sees_progress_and_ctrl_c_ends_quietly():
    screen, terminal = os.openpty()
    process = start(
        "fit data/iris.csv --target species --steps 100000000",
        stderr=terminal,
        cwd=ROOT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    while b"step" not in shown:
        shown += os.read(screen, 1000)
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[0], process.returncode) == (b"", 130)
    assert b"Traceback" not in shown + os.read(screen, 10_000)
    os.close(screen)


@pytest.mark.slow
def test_memory_does_not_grow_with_the_rows(cli, tmp_path):
    def peak(rows):
        lines = (f"{i / 8},{'ab'[i % 2]},{i % 7}\n" for i in range(rows))
        (tmp_path / "data.csv").write_text("x,kind,y\n" + "".join(lines))
        tracemalloc.start()
        assert cli.json("fit data.csv --target y")["rows"] == rows
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(4000) * 1.2 > peak(20_000)
