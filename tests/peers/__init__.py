"""tinyreg beside other libraries. Install the `peers` extra, then run `pytest tests/peers`."""
