"""Explains an error in a pupil's code, and tries mends. It knows no tasks."""
