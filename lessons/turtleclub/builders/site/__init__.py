"""turtleclub site: the lesson pages and the playground, as a static site."""

from pathlib import Path

from turtleclub import language
from turtleclub.builders import pages
from turtleclub.builders.site import bundle, contents
from turtleclub.builders.site.folder import check, fill
from turtleclub.messages import tr


def write(folder: Path, answers: bool) -> None:
    """Write the site into a new or empty folder, or over an earlier site."""
    check(folder)
    pages.require()
    tools = bundle.find_tools()
    print(tr("I am building the site. This can take a minute."), flush=True)
    editions = {}
    for name in language.known():
        with language.using(name):
            editions[name] = contents.edition(answers)
    shared, own = bundle.build(tools, contents.python_files(), editions)
    everything = shared | {n: it for files in own.values() for n, it in files.items()}
    fill(folder, everything | bundle.service_worker(shared, own))
    print(
        tr(
            "I wrote the site. Open {folder} in a browser.",
            folder=folder / "index.html",
        )
    )
    if answers:
        print(tr("It has the answers in it, so keep it from your class."))
