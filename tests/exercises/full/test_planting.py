"""Each bug and each rewrite changes what the library does."""

import importlib
import sys
from unittest import mock

from examples.exercises.bugs import BUGS
from examples.exercises.plant import plant
from tests.exercises.test_bugs import each_change


def outcome(expression, edits=()):
    """What a freshly imported tinyreg makes of an expression. The usual one is then put back."""
    with mock.patch.dict(sys.modules), mock.patch.object(sys, "meta_path", list(sys.meta_path)):
        for name in [name for name in sys.modules if name.split(".")[0] == "tinyreg"]:
            del sys.modules[name]
        plant(edits)
        library = importlib.import_module("tinyreg")
        try:
            return repr(eval(expression, dict(vars(library))))
        except (library.TinyregError, OverflowError) as error:  # others are slips in an edit
            return repr(error)


@each_change
def test_it_shows_on_its_stored_input(change):
    assert outcome(change.shows_on, change.edits) != outcome(change.shows_on)


def test_an_edit_that_changes_nothing_does_not_show():
    bug = BUGS["transpose-rotates"]
    idle = [edit._replace(new=edit.old) for edit in bug.edits]
    assert outcome(bug.shows_on, idle) == outcome(bug.shows_on)
