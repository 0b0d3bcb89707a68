"""Runs a pupil's code within limits: of work, of memory, and of its folder."""
