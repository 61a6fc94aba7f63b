"""The fits, and the models that they return."""
