"""On Windows, tempfile must stay in the system's own folder for it.

Where it may not write, it retries almost for ever. And a folder from mkdtemp() is
closed to all but its owner, even after it has been renamed to be a result.
"""

import ast

from turtleclub import places

SAFE = {"TemporaryDirectory", "TemporaryFile", "gettempdir"}


def test_no_temporary_file_is_made_in_a_users_folder():
    calls = [
        (path.name, node)
        for path in (places.LESSONS / "turtleclub").rglob("*.py")
        if "tempfile" in (code := path.read_text("utf-8"))
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.Call) and ast.unparse(node.func).startswith("tempfile.")
    ]
    assert calls
    for name, call in calls:
        given = {keyword.arg for keyword in call.keywords}
        assert call.func.attr in SAFE and not call.args and "dir" not in given, name
