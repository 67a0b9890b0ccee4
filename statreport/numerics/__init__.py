"""Computations that more than one analysis needs."""
