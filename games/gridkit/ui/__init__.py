"""The canvas, the panel, and the routing of clicks and keys. Not for scripts."""
