"""Lessons, and exercises in property testing."""
