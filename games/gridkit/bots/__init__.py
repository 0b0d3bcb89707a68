"""Hints and the computer opponent."""
