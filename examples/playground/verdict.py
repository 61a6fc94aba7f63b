"""The build track's verdict on a learner's textbook. The playground has no judge of its own.

>>> verdict_json(OURS)
'null'
"""

from __future__ import annotations

import json
from functools import lru_cache
from pathlib import Path
from threading import Lock

from ..exercises.progress import first_failure
from .textbooks import OURS, Textbook

_ONE_AT_A_TIME = Lock()  # so that a save is judged once, and verdicts leave in the order of saves


def verdict_json(folder: Path) -> str:
    """The first stage that is wrong, or null if all that is written is right."""
    with _ONE_AT_A_TIME:
        return "null" if folder == OURS else _judged(folder, Textbook(folder).version)


@lru_cache(maxsize=1)
def _judged(folder: Path, version: str) -> str:
    verdict = first_failure(folder)
    return json.dumps(verdict and verdict._asdict())
