import os
import sys

# A pupil's random.py in this folder must not take the place of Python's own.
if sys.path and os.path.abspath(sys.path[0]) == os.getcwd():
    sys.path.append(sys.path.pop(0))

from turtleclub.cli import main

sys.exit(main())
