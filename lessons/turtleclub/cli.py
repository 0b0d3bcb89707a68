"""The turtleclub command."""

import argparse
import runpy
from pathlib import Path

from turtleclub import console, course, places
from turtleclub.work import command as check
from turtleclub.work import handout, opening, saving


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        "turtleclub", description="Four turtle games, each with a lesson."
    )
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    add = commands.add_parser
    top.set_defaults(course=None)

    command = add("list", help="list the games, or one game's steps and exercises")
    command.add_argument("game", nargs="?", choices=course.LESSONS)
    command = add("play", help="play a game")
    command.add_argument("game", choices=course.GAMES)
    command = add("copy", help="copy a game, or a file for a task, into this folder")
    command.add_argument("game", choices=course.LESSONS)
    command.add_argument(
        "part", nargs="?", help="start, a step such as step3, or an exercise"
    )
    check.add_arguments(
        add("check", help="play your file, and see which exercises are done")
    )
    command = add("share", help="write a game to a zip that runs on any Python")
    command.add_argument("file", type=Path)
    command = add("save", help="write your work and ticks to a zip, to hand in")
    command.add_argument("folder", nargs="?", type=Path, default=Path())
    command.add_argument("--name", default="", help="your name")
    command = add("open", help="bring the work in such a zip into a folder")
    command.add_argument("zip", type=Path)
    command.add_argument("folder", nargs="?", type=Path, default=Path())
    command = add("undo", help="take back a zip that was not yours after all")
    command.add_argument("folder", nargs="?", type=Path, default=Path())
    command = add("pack", help="write a zip for a class that can install nothing")
    command.add_argument("zip", type=Path)
    command.add_argument("--answers", action="store_true", help="the teacher's copy")
    command = add("report", help="check all that a class has handed in")
    command.add_argument("folder", type=Path)
    command.add_argument("--out", type=Path, help="also write .html, .xlsx or .csv")
    command.add_argument(
        "--class-list", type=Path, metavar="FILE", help="the names: .csv, .xlsx or .txt"
    )
    command.add_argument("--period", default="", help="such as tiles2, or 11")
    for flag, holds in ("--pupil", "one pupil's work"), ("--group", "several pupils"):
        command.add_argument(
            flag,
            action="append",
            default=[],
            metavar="PATH",
            help=f"this holds {holds}",
        )
    command = add("site", help="write the lessons and the browser playground")
    command.add_argument("folder", type=Path)
    command.add_argument("--answers", action="store_true", help="the teacher's copy")
    command = add("course", help="start a course of your own, or prove it")
    command.add_argument("folder", type=Path)
    for name in "list", "copy", "check", "save", "open", "pack", "report", "site":
        commands.choices[name].add_argument(
            "--course", type=Path, metavar="FOLDER", help="a course of your own"
        )
    return top


def main(arguments: list[str] | None = None) -> int:
    return console.run(lambda: _in_its_course(parser().parse_args(arguments)))


def _in_its_course(args: argparse.Namespace) -> int:
    with course.using(args.course):
        if args.course:
            from turtleclub.builders import own_course

            own_course.prove()
        return _run(args)


def _run(args: argparse.Namespace) -> int:
    # Each builder is imported when it is needed, so that the rest start quickly.
    if args.command == "list":
        _list(args.game)
    elif args.command == "play":
        runpy.run_path(str(places.GAMES / f"{args.game}.py"), run_name="__main__")
    elif args.command == "copy":
        files = handout.copy(args.game, args.part, Path())
        print(f"I wrote {' and '.join(file.name for file in files)}.")
        print(f"Run it with: python {files[0].name}")
    elif args.command == "check":
        return check.run(args)
    elif args.command == "share":
        from turtleclub.builders import runtime

        return check.share(args.file, runtime.libraries())
    elif args.command == "save":
        return saving.save(args.folder, args.name)
    elif args.command == "open":
        return opening.open_zip(args.zip, args.folder)
    elif args.command == "undo":
        return opening.undo(args.folder)
    elif args.command == "pack":
        from turtleclub.builders import pack

        pack.write(args.zip, args.answers)
    elif args.command == "report":
        from turtleclub import report

        told = report.Told(args.class_list, args.pupil, args.group)
        report.run(args.folder, args.out, told, args.period)
    elif args.command == "course":
        from turtleclub.builders import own_course

        own_course.start(args.folder)
    elif args.command == "site":
        from turtleclub.builders import site

        site.write(args.folder, args.answers)
    else:
        parser().print_help()
    return 0


def _list(game: str | None) -> None:
    if game:
        for task in filter(course.is_taught, course.in_order(game)):
            number = "" if task.kind.step else task.number
            print(f"{number:>2} {task.name:16} {'*' * task.stars:3} {task.title}")
        return
    for name in course.taught():
        about = course.script(name).splitlines()[0].lstrip('"')
        if name == course.PROJECT:
            about = "Two starters and four briefs, for a game of your own."
        print(f"{name:10} {about}")
