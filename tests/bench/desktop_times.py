"""Run window_probe.py on a real screen."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

PROBE = Path(__file__).with_name("window_probe.py")


def environment(screen):
    env = {**os.environ, "DISPLAY": screen, "LANGUAGE": "en"}
    # Python keeps compiled modules, as it does on a pupil's laptop.
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    return env


def measure(env, mode, program):
    """Return the probe's figures. Times are in milliseconds."""
    began = time.time()
    command = [sys.executable, PROBE, mode, program]
    answer = json.loads(subprocess.check_output(command, env=env, timeout=600))
    return (answer - began) * 1000 if mode == "start" else answer
