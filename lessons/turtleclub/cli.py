"""The turtleclub command."""

import argparse
import io
import runpy
import sys
from pathlib import Path

from turtleclub import Refusal, course, handout, places


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        "turtleclub", description="Three turtle games, each with a lesson."
    )
    add = top.add_subparsers(dest="command", metavar="COMMAND").add_parser

    command = add("list", help="list the games, or one game's steps and exercises")
    command.add_argument("game", nargs="?", choices=course.GAMES)
    command = add("play", help="play a game")
    command.add_argument("game", choices=course.GAMES)
    command = add("copy", help="copy a game, a step or a bug hunt into this folder")
    command.add_argument("game", choices=course.GAMES)
    command.add_argument("part", nargs="?", help="such as step3, or an exercise")
    command = add("check", help="play your file, and see which exercises are done")
    command.add_argument("file", type=Path)
    command.add_argument("exercise", nargs="?", help="a number or a name, or step3")
    command.add_argument("--watch", action="store_true", help="check on each save")
    command = add("pack", help="write a zip for a class that can install nothing")
    command.add_argument("zip", type=Path)
    command.add_argument("--answers", action="store_true", help="the teacher's copy")
    command = add("report", help="check all that a class has handed in")
    command.add_argument("folder", type=Path)
    command.add_argument("--out", type=Path, help="also write a .csv or .html file")
    command = add("site", help="write the lessons and the browser playground")
    command.add_argument("folder", type=Path)
    command.add_argument("--answers", action="store_true", help="the teacher's copy")
    return top


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console has every letter.
    args = parser().parse_args(arguments)
    try:
        return _run(args)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
    except OSError as error:
        print(f"{error.filename or 'Sorry'}: {error.strerror}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1


def _run(args: argparse.Namespace) -> int:
    # Each command imports its own tools, so that all of them start quickly.
    if args.command == "list":
        _list(args.game)
    elif args.command == "play":
        runpy.run_path(str(places.GAMES / f"{args.game}.py"), run_name="__main__")
    elif args.command == "copy":
        files = handout.copy(args.game, args.part, Path())
        print(f"I wrote {' and '.join(file.name for file in files)}.")
        print(f"Run it with: python {files[0].name}")
    elif args.command == "check":
        from turtleclub.checker import command

        return (command.watch if args.watch else command.once)(args.file, args.exercise)
    elif args.command == "pack":
        from turtleclub import pack

        pack.write(args.zip, args.answers)
    elif args.command == "report":
        from turtleclub import report

        report.run(args.folder, args.out)
    elif args.command == "site":
        from turtleclub import site

        site.write(args.folder, args.answers)
    else:
        parser().print_help()
    return 0


def _list(game: str | None) -> None:
    if game:
        for task in course.steps(game) + course.exercises(game):
            number = "" if task.kind == "step" else task.number
            print(f"{number:>2} {task.name:16} {'*' * task.stars:3} {task.title}")
        return
    for name in course.GAMES:
        print(f"{name:10} {course.script(name).splitlines()[0].lstrip(chr(34))}")
