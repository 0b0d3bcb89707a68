"""The checks of the Snake lesson."""
