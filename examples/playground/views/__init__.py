"""The mathematics of each view.

A view is a generator that yields its answer part by part. If the textbook fails halfway, the page
still gets the parts that came before.
"""
