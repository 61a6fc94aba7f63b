"""How good a fit is, and how certain: metrics, summaries, diagnostics and tests.

These take sums and θ, and know nothing of the models.
"""
