"""turtleclub site: the lesson pages and the playground, as a static site."""

from pathlib import Path

from turtleclub.builders import pages
from turtleclub.builders.site import bundle, contents
from turtleclub.builders.site.folder import check, fill


def write(folder: Path, answers: bool) -> None:
    """Write the site into a new or empty folder, or over an earlier site."""
    check(folder)
    pages.require()
    tools = bundle.find_tools()
    print("I am building the site. This can take a minute.", flush=True)
    lessons = pages.build(answers, playground=True)
    playground = bundle.build(tools, contents.python_files(), contents.course_data())
    files = lessons | playground
    fill(folder, files | bundle.service_worker(files))
    print(f"I wrote the site. Open {folder / 'index.html'} in a browser.")
    if answers:
        print("It has the answers in it, so keep it from your class.")
