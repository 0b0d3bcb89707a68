import pytest

from support import made_up
from turtleclub import language


@pytest.fixture(scope="session")
def own(tmp_path_factory):
    """A course with the made-up language."""
    folder = made_up.course_with_it(tmp_path_factory.mktemp("languages") / "course")
    language.forget()
    return folder
