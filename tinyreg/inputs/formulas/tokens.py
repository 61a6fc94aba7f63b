"""A formula's text as tokens, read one at a time, with errors that point at the mistake.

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
SHOWN = 40  # an error shows this many characters on each side of the mistake


class Tokens:
    """The tokens of a text, and how far they have been read."""

    def __init__(self, text: str) -> None:
        self.text, self.matches = text, list(TOKEN.finditer(text))
        self.index = 0

    def peek(self, ahead: int = 0) -> str:
        """The next token's type: name, number, text or end. The type of a symbol is that symbol."""
        match = self.matches[min(self.index + ahead, len(self.matches) - 1)]
        return match[0].replace("**", "^") if match.lastgroup == "symbol" else str(match.lastgroup)

    def spells(self, name: str) -> bool:
        """True if the next tokens spell this name, and not a longer name."""
        start = self.matches[self.index].start()
        return bool(re.compile(re.escape(name) + r"(?![\w.])").match(self.text, start))

    def take(self, *token_types: str) -> str:
        """Read the next token if it has one of these types. Otherwise return ""."""
        if self.peek() not in token_types:
            return ""
        self.index += 1
        return self.matches[self.index - 1][0]

    def require(self, token_type: str, complaint: str) -> str:
        """Read the next token, which must have this type."""
        if self.peek() != token_type:
            raise self.error(complaint)
        return self.take(token_type)

    def error(self, complaint: str, back: int = 0) -> DataError:
        """An error with a ^ under the next token, or under the one `back` tokens earlier."""
        if self.peek() in ("<", ">", "==", "!=") and not back:
            complaint = "it cannot compare values. Add a column that holds the True and False."
        at = self.matches[self.index - back].start()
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
