"""The lesson's pictures, by name."""

from turtleclub import course
from turtleclub.paper.svg import svg
from turtleclub.pictures import run


def played(name: str, clicks: list[int]) -> str:
    """Show a brief's solution after clicks on these cells, counted in reading order."""
    task = course.find(course.PROJECT, name)
    paper = run(course.PROJECT, course.finished_code(task))
    grid = paper.names["grid"]
    if faces := getattr(paper.names["game"], "faces", None):
        for cell in grid.cells:
            if faces[cell] in ("star", "moon"):
                paper.names["game"].found.append(cell)
        paper.names["draw"]()
    for number in clicks:
        paper.click(*grid.center(grid.cells[number]))
    return svg(paper)


def falling() -> str:
    paper = run(
        course.PROJECT, course.finished_code(course.find(course.PROJECT, "catch"))
    )
    paper.wait(0.9)
    return svg(paper)


def sketch() -> str:
    lines = "".join(f"M{n} 1V211M1 {n}H211" for n in range(1, 212, 30))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="212" height="212"'
        f' viewBox="0 0 212 212"><path d="{lines}" stroke="#999"/></svg>\n'
    )


def figures() -> dict[str, str]:
    return {
        "starter": svg(run(course.PROJECT, course.script(course.PROJECT))),
        "lights": played("lights", []),
        "memory": played("memory", [9]),
        "four": played("four", [3, 3, 2, 4, 4, 2, 1, 0, 3, 4, 5]),
        "catch": falling(),
        "sketch": sketch(),
    }
