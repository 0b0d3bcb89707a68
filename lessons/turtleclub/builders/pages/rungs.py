"""The help under a step's goal, in rungs. All of it is made from the script."""

from dataclasses import replace

from turtleclub import course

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
        ("The lines, with gaps", "Fill in each `____`.", function.with_gaps()),
        (
            "The lines, mixed up",
            "Put the lines in order. Each has the right spaces in front.",
            function.mixed(),
        ),
        (
            "Our function",
            "This lets you go on. The step then counts as given, and gets no tick.",
            function.given(task.number),
        ),
    ]
    help_ = [
        RUNG.format(f"Help {number}: {title}", words, code.text)
        for number, (title, words, code) in enumerate(rungs, 1)
    ]
    return task.text.replace(PLACE, "\n".join(help_))


def added(game: str, page: course.Page) -> course.Page:
    texts = {step.section: text(step) for step in course.steps(game)}
    sections = [replace(it, text=texts.get(it, it.text)) for it in page.sections]
    return replace(page, sections=tuple(sections))
