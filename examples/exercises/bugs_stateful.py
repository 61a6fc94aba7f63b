"""The stateful level's bugs. Reading them spoils the exercise.

Each leaves a single chunk right. Those that need a history keep it in vars(moments).
"""

from .plant import AT_THE_END, Bug, Edit

ADD = "numerics.moments:Moments.__add__"
SOLVE = "models.normal:solve_moments"
A, B, C = "Moments.of([1, 2], [2, 4])", "Moments.of([3], [9])", "Moments.of([4], [5])"

STATEFUL = (
    Bug(
        "only-two-chunks-kept",
        [
            Edit(
                ADD,
                AT_THE_END,
                "if 'latest' in vars(self):\n"
                "    result = self.latest + other\n"
                "vars(result)['latest'] = other",
            )
        ],
        hints=(
            "The sum of any two chunks is right.",
            "Add three chunks, one after another, and count the rows.",
        ),
        shows_on=f"({A} + {B} + {C}).count",
    ),
    Bug(
        "stale-fit",
        [
            Edit(
                SOLVE,
                AT_THE_END,
                "result = vars(moments).setdefault('fits', {}).setdefault(ridge, result)",
            ),
            Edit(ADD, AT_THE_END, "vars(result)['fits'] = dict(vars(self).get('fits', {}))"),
        ],
        hints=(
            "Add all the chunks and then solve, and all is well. Must solving come last?",
            "Solve in an invariant, which runs after every step. Compare the result with "
            "normal_equation on the list of rows.",
        ),
        shows_on=f"solve_moments(a := {A}).coefficients, solve_moments(a + {B}).coefficients",
    ),
    Bug(
        "total-taken-for-its-first-chunk",
        [
            Edit(
                ADD,
                AT_THE_END,
                "if 'first' in vars(other):\n"
                "    result = self + other.first\n"
                "vars(result)['first'] = vars(self).get('first', self)",
            )
        ],
        hints=(
            "(a + b) + c is right. How else can three chunks be added?",
            "Keep several totals, and write a rule that adds any one of them to any other.",
        ),
        shows_on=f"({A} + ({B} + {C})).count",
    ),
    Bug(
        "adds-in-place",
        [Edit(ADD, AT_THE_END, "vars(self).update(vars(result))")],
        hints=(
            "What a + b returns is right. What else could it do?",
            "Keep a and b after you have added them, and let the invariant check them again.",
        ),
        shows_on=f"(a := {A}) + {B}, a.count",
    ),
    Bug(
        "empty-chunk-starts-afresh",
        [Edit(ADD, AT_THE_END, "if not other.count:\n    result = other")],
        hints=(
            "Rows can have weights. What is the least that a chunk can hold?",
            "Add a chunk whose weights are all 0. It should change nothing.",
        ),
        shows_on=f"({A} + Moments.of([3], [9], weights=[0])).count",
    ),
    Bug(
        "long-history-forgotten",
        [
            Edit(
                ADD,
                AT_THE_END,
                "chunks = vars(self).get('chunks', 1) + vars(other).get('chunks', 1)\n"
                "vars(result)['chunks'] = chunks\n"
                "if chunks > 8:\n"
                "    result = other",
            )
        ],
        hints=(
            "How many chunks can one of your totals come to hold?",
            "Raise stateful_step_count, so that a total can be made of a dozen chunks.",
        ),
        shows_on="sum(Moments.of([x], [x]) for x in range(9)).count",
    ),
    Bug(
        "ridge-added-where-floats-fail",
        [
            Edit(
                SOLVE,
                AT_THE_END,
                "n, total, squares = *moments.sums[0][:2], moments.sums[1][1]\n"
                "if not ridge and n * squares > 10**11 * (n * squares - total**2):\n"
                "    result = solve_moments(moments, intercept=intercept, ridge=1)",
            )
        ],
        hints=(
            "It needs no history, but values of x on which floats would lose 11 of their 16 "
            "digits. It hides from a fit with a ridge.",
            "Plant a line, and ask for it back. Draw x as the starter's last prompt says, and "
            "call target(digits_lost(x)).",
        ),
        shows_on="solve_moments(Moments.of([10**6, 10**6 + 1], [0, 1])).coefficients",
    ),
)
