"""Dates as a feature: the days since the earliest one.

>>> dates = checked_dates(["2024-02-28", date(2024, 3, 1)], "day", where=None)
>>> days_since(min(dates), dates)
[0.0, 2.0]
"""

from __future__ import annotations

import re
import reprlib
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone

from ..errors import DataError
from ..textbook.vectors import Vector
from .checks import Where
from .foreign import plain

WRITTEN_DATE = re.compile(r"(\d{4}([-/.]\d\d?){2}|(\d\d?[-/.]){2}\d{4})([ T].*)?")


def is_date(value: object) -> bool:
    """Is it a date, or text that looks like one?"""
    return isinstance(value, date) or (
        isinstance(value, str) and bool(WRITTEN_DATE.fullmatch(value))
    )


def checked_dates(values: Vector, what: str, where: Where, form: str = "") -> list[datetime]:
    """Dates, or text in the given form or in ISO's, as times on one clock."""
    dates = []
    for i, value in enumerate(values):
        moment = _as_datetime(plain(value), form)
        if moment is None:
            raise DataError(
                f"{where(what, i)}: {reprlib.repr(value)} is not a date that can be read. "
                "Give a datetime.date, or text such as 2024-01-31, or pass dates=... to read_csv."
            )
        if moment.tzinfo:
            moment = moment.astimezone(timezone.utc).replace(tzinfo=None)
        dates.append(moment)
    return dates


def _as_datetime(value: object, form: str) -> datetime | None:
    if isinstance(value, str):
        with suppress(ValueError):
            return datetime.fromisoformat(value)
        with suppress(ValueError):
            return datetime.strptime(value, form) if form else None
    if isinstance(value, datetime):
        return value if value == value else None  # pandas' NaT is not even equal to itself
    return datetime(value.year, value.month, value.day) if isinstance(value, date) else None


def days_since(origin: datetime, dates: Vector) -> list[float]:
    """How many days after the origin each date is."""
    day = timedelta(days=1)
    return [(moment - origin) / day for moment in dates]
