"""The facts in an error or a note. The laws check these, and leave the wording free."""

import re

import pytest

from tinyreg import TinyregError


def refusal(function, *arguments, **options):
    """The message with which the call is refused."""
    with pytest.raises(TinyregError) as caught:
        function(*arguments, **options)
    return str(caught.value)


def integers_in(text):
    """The whole numbers in a text. 5,000 is one number, and 1.5 and x2 hold none."""
    found = re.findall(r"(?<![\w.])-?\d+(?:,\d\d\d)*(?!\w|\.\d)", str(text))
    return {int(number.replace(",", "")) for number in found}


def notes_with(result, word):
    """The notes of a model or a Table that hold this word, as one text."""
    return " ".join(note for note in result.notes if word in note)
