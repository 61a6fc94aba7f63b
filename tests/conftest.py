"""Two Hypothesis profiles: quick and seeded by default, and a long, random search.

pytest                              the same examples on every run
pytest --hypothesis-profile=long    many more, and new ones each time
"""

from hypothesis import HealthCheck, settings

# A busy machine is no reason for a law to fail, so nothing here is timed.
settings.register_profile(
    "quick",
    max_examples=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "long",
    parent=settings.get_profile("quick"),
    max_examples=1000,
    derandomize=False,
    print_blob=True,
)
settings.load_profile("quick")
