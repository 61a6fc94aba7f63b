"""The options that replace the guesses about how a file is written.

>>> options = Options(separator="tab", missing=-999).checked()
>>> options.separator, options.missing
('\\t', ('-999',))
"""

from __future__ import annotations

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...errors import DataError, list_some
from ...inputs.checks import bad_option, checked_count, iterate
from ...inputs.dates import is_date_format

SEPARATORS = {"tab": "\t", ";": ";", ",": ",", "|": "|", "space": " "}
CHOICES = {"separator": (*SEPARATORS, "\t", " "), "decimal": (".", ","), "totals": ("keep", "drop")}


class Options(NamedTuple):
    """How to read a file. None means that tinyreg guesses."""

    separator: str | None = None
    decimal: str | None = None
    header: int | None = None
    missing: Any = None
    categories: Sequence[str] | None = None
    dates: str | None = None
    totals: str | None = None
    encoding: str = "utf-8-sig"

    @property
    def others_may_be_missing(self) -> bool:
        """False if the list is empty or holds "", which says that no other word means missing."""
        return self.missing is None or (len(self.missing) > 0 and "" not in self.missing)

    def checked(self) -> Options:
        """The same options in a standard spelling, or an error."""
        for name, choices in CHOICES.items():
            if getattr(self, name) not in (None, *choices):
                raise bad_option(name, getattr(self, name), f"one of {list_some(choices[:5])}")
        if self.dates is not None and not is_date_format(self.dates):
            raise bad_option("dates", self.dates, "a format for strptime, such as %d/%m/%Y")
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except (LookupError, TypeError):
            problem = f"{self.encoding!r} is not an encoding."
            raise DataError(problem, ["try utf-8, cp1252 or utf-16"]) from None
        return self._replace(
            separator=SEPARATORS.get(self.separator or "", self.separator),
            header=None if self.header is None else checked_count(self.header, "header", 0, 10**9),
            missing=as_texts(self.missing, "missing"),
            categories=as_texts(self.categories, "categories"),
        )


def as_texts(given: Any, name: str) -> tuple[str, ...] | None:
    """One word or number, or a list of them, as a tuple of text."""
    if given is None:
        return None
    items = [given] if isinstance(given, (str, int, float)) else iterate(given, name)
    return tuple(str(item).strip() for item in items)
