"""The whole course as one static site, for learners who have only a browser."""
