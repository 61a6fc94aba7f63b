"""How good is a fit? Metrics, the summary table, and the tails behind its p-values."""
