"""The README's first example is true."""

import re

from turtleclub import course, places
from turtleclub.cli import main


def test_the_checker_says_what_the_readme_says(tmp_path, capsys):
    readme = (places.GAMES.parent / "README.md").read_text("utf-8")
    diff, says = re.findall(r"(?ms)^```(?:diff|text)\n(.*?)^```", readme)
    old = re.sub(r"(?m)^\+.*\n|^ ", "", diff)
    new = re.sub(r"(?m)^.", "", diff)
    (tmp_path / "tiles.py").write_text(
        course.script("tiles").replace(old, new), "utf-8"
    )
    assert main(["check", str(tmp_path / "tiles.py")]) == 1
    assert says in capsys.readouterr().out
