"""The paper screen: Python's own turtle, run over a stand-in for tkinter.

It serves the tests, the checker, the lesson pictures and the browser.
"""

from turtleclub.paper.player import Paper

__all__ = ["Paper"]
