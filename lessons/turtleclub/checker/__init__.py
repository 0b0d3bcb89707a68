"""The checker: plays a pupil's file on the paper screen, and says what it saw."""
