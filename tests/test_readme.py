"""The README's first example is true."""

import re

from turtleclub import course, places
from turtleclub.cli import main


def test_the_checker_says_what_the_readme_says(tmp_path, capsys):
    readme = (places.GAMES.parent / "README.md").read_text("utf-8")
    body, says = re.findall(r"(?ms)^```(?:python|text)\n(.*?)^```", readme)
    step = course.find("tiles", "step3")
    code = course.finished_code(step).replace(course.function(step).body + "\n", body)
    (tmp_path / "my_tiles.py").write_text(code, "utf-8")
    assert main(["check", str(tmp_path / "my_tiles.py"), step.name]) == 1
    assert says in capsys.readouterr().out
