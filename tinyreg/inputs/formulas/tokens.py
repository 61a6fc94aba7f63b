"""A formula's text as tokens, read one at a time, with errors that point at their place.

>>> tokens = Tokens("y ~ ?")
>>> tokens.take("name"), tokens.take("~")
('y', '~')
>>> print(tokens.error("a column belongs here."))
the formula cannot be read: a column belongs here.
    y ~ ?
        ^
"""

import re

from ...errors import DataError
from ..names import NAME

TOKEN = re.compile(
    rf"""(?P<name>{NAME}|`(?:[^`]*``)*[^`]*`)
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<text>"(?:[^"]*"")*[^"]*"|'(?:[^']*'')*[^']*')
    |(?P<symbol>\*\*|[=!]=|\S)
    |(?P<end>\Z)""",
    re.VERBOSE,
)
SHOWN = 40  # an error shows this many characters on each side of its place


class Tokens:
    """The tokens of a text, and how far they have been read."""

    def __init__(self, text: str) -> None:
        self.text, self.matches = text, list(TOKEN.finditer(text))
        self.place = 0

    def peek(self, ahead: int = 0) -> str:
        """The next token's kind: name, number, text or end. A symbol is its own kind."""
        match = self.matches[min(self.place + ahead, len(self.matches) - 1)]
        return match[0].replace("**", "^") if match.lastgroup == "symbol" else str(match.lastgroup)

    def spell(self, name: str) -> bool:
        """Do the next tokens spell this name, and no longer one?"""
        start = self.matches[self.place].start()
        return bool(re.compile(re.escape(name) + r"(?![\w.])").match(self.text, start))

    def take(self, *kinds: str) -> str:
        """The next token if it is of one of these kinds, and otherwise ""."""
        if self.peek() not in kinds:
            return ""
        self.place += 1
        return self.matches[self.place - 1][0]

    def require(self, kind: str, complaint: str) -> str:
        """The next token, which must be of this kind."""
        if self.peek() != kind:
            raise self.error(complaint)
        return self.take(kind)

    def error(self, complaint: str, back: int = 0) -> DataError:
        """An error with a mark under the next token, or under one so many before it."""
        if self.peek() in ("<", ">", "==", "!=") and not back:
            complaint = "it cannot compare values. Add a column that holds the True and False."
        at = self.matches[self.place - back].start()
        start = max(0, at - SHOWN)
        shown = "".join(c if c.isprintable() else " " for c in self.text[start : at + SHOWN])
        mark = " " * (at - start) + "^"
        return DataError(f"the formula cannot be read: {complaint}\n    {shown}\n    {mark}")


def unquoted(token: str) -> str:
    """A name or a text without the marks around it.

    >>> unquoted("`it``s`"), unquoted("plain")
    ('it`s', 'plain')
    """
    mark = token[0]
    return token[1:-1].replace(2 * mark, mark) if mark in "`\"'" else token
