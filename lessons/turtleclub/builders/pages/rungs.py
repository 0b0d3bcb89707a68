"""The help under a step's goal, in rungs. All of it is made from the script."""

from dataclasses import replace

from turtleclub import course
from turtleclub.messages import N_, tr

PLACE = "<!-- note: rungs -->"
RUNG = """<details class="hint"><summary>{}</summary>

{}

```python help
{}```

</details>
"""


def text(task: course.Task) -> str:
    """Return a task's Markdown, with its help in it."""
    if not task.function:
        return task.text
    function = course.function(task)
    rungs = [
        (
            N_("Help 1: The lines, with gaps"),
            tr("Fill in each `____`."),
            function.with_gaps(),
        ),
        (
            N_("Help 2: The lines, mixed up"),
            tr("Put the lines in order. Each has the right spaces in front."),
            function.mixed(),
        ),
        (
            N_("Help 3: Our function"),
            tr(
                "This lets you go on. The step then counts as given, and gets no tick. "
                "To earn it later, write the function yourself, and take out the line "
                "with `is given`."
            ),
            function.given(task.number),
        ),
    ]
    help_ = [RUNG.format(title, words, code.text) for title, words, code in rungs]
    return task.text.replace(PLACE, "\n".join(help_))


def added(game: str, page: course.Page) -> course.Page:
    texts = {step.section: text(step) for step in course.steps(game)}
    sections = [replace(it, text=texts.get(it, it.text)) for it in page.sections]
    return replace(page, sections=tuple(sections))
