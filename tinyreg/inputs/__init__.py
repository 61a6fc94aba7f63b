"""What callers pass, turned into checked columns. Input is checked here, once, at the door."""
