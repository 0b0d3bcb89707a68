"""A pupil's work on their own computer: its ticks, its zip, and the F5 dialogs."""
