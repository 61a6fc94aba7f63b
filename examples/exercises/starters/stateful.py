"""Level 9, stateful: bugs that need several steps to show.

Moments.of(X, y, weights) sums up a chunk of rows. Chunks add with +, and solve_moments fits the
total as normal_equation would fit all the rows. Edit this file, then grade it:

    python -m examples.exercises.grade stateful
"""

from hypothesis import settings
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tinyreg import Moments
from tinyreg.testing import small_integers


# Hypothesis makes a new machine, calls its rules in an order of its own choosing, and checks each
# invariant after every step. It shrinks a failure to the shortest story that still fails.
class Chunks(RuleBasedStateMachine):
    def __init__(self) -> None:
        super().__init__()
        self.total = Moments.of([0], [0])  # the real thing
        self.rows = [(0, 0)]  # the model: too plain to be wrong

    @rule(x=small_integers(), y=small_integers())
    def add_a_row(self, x: int, y: int) -> None:
        self.total = self.total + Moments.of([x], [y])
        self.rows.append((x, y))

    @invariant()
    def every_row_is_counted(self) -> None:
        assert self.total.count == len(self.rows)


TestChunks = Chunks.TestCase  # this is what pytest runs
TestChunks.settings = settings(max_examples=50, stateful_step_count=5)


# 1. Write an invariant about the fit. With ridge=1, even one row has a best line.
# 2. Workers each keep a total, and merge them at the end. Keep a list of totals, each with its
#    own rows, and write a rule that adds two of them. Which two? The choices depend on the state,
#    so @rule cannot name their strategy. Give the rule data=st.data(), and draw as you go:
#    i = data.draw(st.integers(0, len(self.totals) - 1)).
# 3. Let a chunk have several rows, and weights from 0 up. A row of weight 0 is not counted.
# 4. Is five steps enough?
# 5. Floats find the spread of x as Σx² − (Σx)²/n, and the subtraction cancels about
#    log10(Σx² / spread) of their 16 digits. Moments should lose none. In a plain @given, plant a
#    line on the running totals of five integers from 1 to a million. Few draws cancel much, so
#    pass the digits lost to hypothesis.target(), and Hypothesis climbs towards the worst.
#    To see how far it gets, with target() and without, run
#    python -m pytest examples/exercises/starters/stateful.py --hypothesis-show-statistics
#    with hypothesis.event(round(digits)) in the test.
