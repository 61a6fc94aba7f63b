"""The options that overrule the reader's guesses, and advice on passing them.

>>> passing(missing=["NA", "no data"], drop_missing=True).flags
"pass --missing NA 'no data' --drop-missing"
"""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...errors import Wording
from ...inputs.checks import bad_option, checked_count, checked_flag, iterate
from ...inputs.dates import is_form
from ...inputs.names import some

SEPARATORS = {"tab": "\t", ";": ";", ",": ",", "|": "|", "space": " "}
CHOICES = {"separator": (*SEPARATORS, "\t", " "), "decimal": (".", ","), "totals": ("keep", "drop")}


class Options(NamedTuple):
    """How to read a file. None leaves the choice to the reader."""

    separator: str | None = None
    decimal: str | None = None
    header: int | None = None
    missing: Any = None
    categories: Sequence[str] | None = None
    dates: str | None = None
    totals: str | None = None
    drop_missing: bool = False
    encoding: str = "utf-8-sig"

    def checked(self) -> Options:
        """The same options in one spelling, or an error."""
        for name, choices in CHOICES.items():
            if getattr(self, name) not in (None, *choices):
                raise bad_option(name, getattr(self, name), f"one of {some(choices[:5])}")
        if self.dates is not None and not is_form(self.dates):
            raise bad_option("dates", self.dates, "a form for strptime, such as %d/%m/%Y")
        return self._replace(
            separator=SEPARATORS.get(self.separator or "", self.separator),
            header=None if self.header is None else checked_count(self.header, "header", 0, 10**9),
            missing=as_texts(self.missing, "missing"),
            categories=as_texts(self.categories, "categories"),
            drop_missing=checked_flag(self.drop_missing, "drop_missing"),
        )


def as_texts(given: Any, name: str) -> tuple[str, ...] | None:
    """One word or number, or a list of them, as a tuple of text."""
    if given is None:
        return None
    items = [given] if isinstance(given, (str, int, float)) else iterate(given, name)
    return tuple(str(item).strip() for item in items)


def passing(when: str = "", **options: Any) -> Wording:
    """The advice to pass these options, ready to be copied. `when` says in which case."""
    keywords = " with ".join(f"{name}={value!r}" for name, value in options.items())
    flags = " ".join(_as_flag(name, value) for name, value in options.items())
    return Wording(f"pass {keywords} {when}".strip(), f"pass {flags} {when}".strip())


def _as_flag(name: str, value: Any) -> str:
    flag = "--" + name.replace("_", "-")
    if value is True:
        return flag
    words = [shlex.quote(word) for word in as_texts(value, name) or [""]]
    if any(word.startswith("-") for word in words):  # alone, it would be taken for a flag
        return " ".join(f"{flag}={word}" for word in words)
    return " ".join([flag, *words])
