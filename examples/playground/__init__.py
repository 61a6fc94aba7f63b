"""A page on which to move points and watch the textbook work. README.md has a map of the files."""
