"""One file for each level, with properties that catch all of its bugs."""
