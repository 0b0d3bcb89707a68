"""What the three games share. Import it first: it explains what is missing."""

import os
import sys

VERSION = __version__ = "1.0.0"
__all__ = ["VERSION", "Grid"]

# Python would load a pupil's file in place of these, which the games need.
NEEDED = "turtle random copy freegames tkinter math types inspect typing enum re"

_folder = os.path.abspath(sys.path[0]) if sys.path else ""
for _name in NEEDED.split():
    _clash = os.path.isfile(os.path.join(_folder, _name + ".py"))
    if _clash and _folder != os.path.dirname(os.__file__):
        sys.exit(f"Rename your file {_name}.py: it hides a part of Python we need.")

try:
    from gridkit.grid import Grid
except ModuleNotFoundError as error:
    if error.name != "freegames":
        raise
    sys.exit("freegames is missing: install it with python -m pip install freegames")
