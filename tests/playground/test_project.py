"""The project in the playground."""

from turtleclub import course

OWN, MEMORY = (course.find(course.PROJECT, name) for name in ("starts", "memory"))


def test_each_project_has_its_file_and_its_milestones_earn_ticks(visit):
    club = visit("project")
    assert club.code == course.script(course.PROJECT)
    club.run()
    club.shows("Score: 0")
    club.check(course.finished_code(OWN))
    club.see("#messages", "Your project is finished!")
    assert club.go("project/memory").code == course.start_code(MEMORY)
    club.write(course.finished_code(MEMORY))
    assert club.go("project/memory-turns").code == course.finished_code(MEMORY)
    club.check()
    assert club.marks == {
        task.name: "✓"
        for task in course.exercises("project")
        if task.brief in ("own", "memory")
    }
    assert club.go("project/margin").code == course.finished_code(OWN)
