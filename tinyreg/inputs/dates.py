"""Dates as features: the days since the earliest one, or a month, a quarter or a weekday.

>>> dates = checked_dates(["2024-02-28", date(2024, 3, 1)], "day", where=None)
>>> days_since(min(dates), dates)
[0.0, 2.0]

Text that is not in the ISO format needs its format for strptime. One date may fit several:

>>> usual_formats("31/1/2024"), usual_formats("2/1/2024")
(['%d/%m/%Y'], ['%d/%m/%Y', '%m/%d/%Y'])
"""

from __future__ import annotations

import re
import reprlib
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import DataError
from ..textbook.vectors import Vector
from .checks import Where
from .foreign import plain

ISO = "%Y-%m-%d"  # a time of day may follow it
# The usual formats of a date, and of the time of day that may follow it.
DAYS = [
    *(ISO, "%Y/%m/%d", "%Y.%m.%d", "%Y-%m", "%Y/%m", "%m/%Y"),
    *("%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y"),
    *("%d/%m/%y", "%m/%d/%y", "%d-%m-%y", "%m-%d-%y", "%y-%m-%d", "%d.%m.%y"),
    *("%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%b %d %Y", "%A, %b %d, %Y"),
    *("%b-%d-%Y", "%b %Y", "%Y %b"),
]
TIMES = [" %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"]

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|\w*ber)?"
_DATE_LIKE = [
    r"(\d{4}([-/.]\d\d?){2}|(\d\d?[-/.]){2}(\d\d){1,2})([ T,].*)?",  # 2024-01-31 or 31.1.24 9:30
    r"\d{4}[-/](0[1-9]|1[0-2])|\d\d?/\d{4}",  # 2024-01
    r"\d+:\d\d.*",  # 9:30
    rf"(\w+,? )?(\d+\w{{0,2}}[-/ .]*)?{_MONTH}[-/ .,]+\d.*",  # Monday, 1st January 2024
    rf"\d+[-/ .]+{_MONTH}|\d\d?{_MONTH}\d+",  # 2-Mar or 02MAR2024
]
WRITTEN_DATE = re.compile("|".join(_DATE_LIKE), re.IGNORECASE)
LONGEST = 60  # characters

# The parts of 2024-01-31 10:00:00.12+0100
_ISO_TIME = re.compile(r"(.{11}\d\d:\d\d)(:\d\d)?(?:[.,](\d+))? ?(?:([-+]\d\d):?(\d\d)?)?")


class DatePart(NamedTuple):
    """The month, the quarter or the weekday: a way to turn dates into a category."""

    levels: list[str]
    level_of: Callable[[datetime], int]  # the index of a date's level


MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
DATE_PARTS = {
    "month": DatePart(MONTHS, lambda day: day.month - 1),
    "quarter": DatePart(["Q1", "Q2", "Q3", "Q4"], lambda day: (day.month - 1) // 3),
    "weekday": DatePart(["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"], datetime.weekday),
}


def is_date(value: object) -> bool:
    """True for a date, and for text that looks like a date or a time, even if it cannot be read."""
    if isinstance(value, str):
        return len(value) <= LONGEST and bool(WRITTEN_DATE.fullmatch(value))
    return isinstance(value, date)


def usual_formats(text: str) -> list[str]:
    """The usual formats that fit this date."""
    if as_datetime(text, ""):
        return [ISO]
    times = TIMES if ":" in text else [""]
    return [day + time for day in DAYS for time in times if as_datetime(text, day + time)]


def is_date_format(date_format: object) -> bool:
    """True if strptime can read dates with this format."""
    if not (isinstance(date_format, str) and "%" in date_format):
        return False
    with suppress(ValueError, re.error):
        example = datetime(2001, 2, 3, tzinfo=timezone.utc).strftime(date_format)
        return bool(datetime.strptime(example, date_format))
    return False


@lru_cache(maxsize=4096)
def as_datetime(text: str, date_format: str) -> datetime | None:
    """The date in this format or in the ISO format, or None. %b takes a month's full name too."""
    # fromisoformat is far quicker than strptime, so it is tried first.
    if date_format.startswith(ISO) and (parsed := as_datetime(text, "")):
        return parsed
    for each in {date_format, date_format.replace("%b", "%B")} - {""}:
        with suppress(ValueError, re.error):
            return datetime.strptime(text, each)
    with suppress(ValueError):
        if re.match(r"\d{4}-\d\d-\d\d", text):
            return datetime.fromisoformat(_in_full(text.replace("Z", "+00:00")))
    return None


def _in_full(text: str) -> str:
    """An ISO time as Python 3.9 needs it: six digits after the point, and a colon in the zone."""
    parts = _ISO_TIME.fullmatch(text)
    if not parts or (parts[3] and not parts[2]):
        return text
    start, seconds, fraction, hours, minutes = parts.groups("")
    zone = hours and f"{hours}:{minutes or '00'}"
    return f"{start}{seconds or ':00'}.{fraction:0<6.6}{zone}"


def checked_dates(values: Vector, what: str, where: Where, date_format: str = "") -> Vector:
    """A column as datetimes. Text must be in the given format, or in the ISO format."""
    if set(map(type, values)) == {datetime}:
        return list(values)
    dates = []
    for i, value in enumerate(values):
        parsed = _as_datetime_value(plain(value), date_format)
        if parsed is None:
            problem = f"{where(what, i)}: {reprlib.repr(value)} is not a date that can be read."
            give = "give a datetime.date or text such as 2024-01-31", "read the file with read_csv"
            raise DataError(problem, [*give, "put the column in C() if it holds categories"])
        dates.append(parsed)
    return dates


def _as_datetime_value(value: object, date_format: str) -> datetime | None:
    if isinstance(value, str):
        return as_datetime(value, date_format)
    if isinstance(value, datetime):
        return value if value == value else None  # a missing date in pandas is not equal to itself
    return datetime(value.year, value.month, value.day) if isinstance(value, date) else None


def in_utc(parsed: datetime) -> datetime:
    """The time in UTC, without a zone, so that all times can be compared."""
    if not parsed.tzinfo:
        return parsed
    with suppress(OverflowError):  # on the first day of the year 1
        parsed = parsed.astimezone(timezone.utc)
    return parsed.replace(tzinfo=None)


def as_label(value: Any) -> Any:
    """A date as ISO text, with its time if it has one. Any other value is unchanged."""
    return str(value).removesuffix(" 00:00:00") if isinstance(value, date) else value


def days_since(origin: datetime, dates: Vector) -> list[float]:
    """How many days after the origin each date is."""
    day = timedelta(days=1)
    return [(in_utc(parsed) - origin) / day for parsed in dates]
