"""A process that answers requests, a line of JSON for a line of JSON, and ends if one is endless.

python3 -m examples.playground.worker FOLDER SECONDS
"""

import faulthandler
import io
import os
import signal
import sys

from .answers import answer_json


def work(folder: str, seconds: float) -> None:
    """Answer until there are no more requests."""
    requests, answers = sys.stdin, os.fdopen(os.dup(1), "w")
    # A learner's output goes to the terminal, and their input() takes none of our requests.
    os.dup2(2, 1)
    sys.stdin, sys.stdout = io.StringIO(), sys.stderr
    for request in requests:
        # This stops even a loop inside C. The traceback then takes the answer's place.
        faulthandler.dump_traceback_later(seconds, exit=True, file=answers)
        answer = answer_json(request, folder)
        faulthandler.cancel_dump_traceback_later()
        print(answer, file=answers, flush=True)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches us too: end without a traceback
    work(sys.argv[1], float(sys.argv[2]))
