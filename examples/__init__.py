"""Example data and recipes."""
