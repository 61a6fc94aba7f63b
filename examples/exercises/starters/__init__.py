"""One file for each level: a weak property, and prompts for stronger ones. Edit these."""
