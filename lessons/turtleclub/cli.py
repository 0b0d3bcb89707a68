"""The turtleclub command."""

import argparse
import runpy
from pathlib import Path

from gridkit.ui import words
from turtleclub import Refusal, console, course, language, places
from turtleclub.messages import looked_up, tr
from turtleclub.work import command as check
from turtleclub.work import handout, opening, saving


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        "turtleclub", description=tr("Four turtle games, each with a lesson.")
    )
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    add = commands.add_parser
    top.set_defaults(course=None, language=None)

    command = add("list", help=tr("list the games, or one game's steps and exercises"))
    command.add_argument("game", nargs="?", choices=course.LESSONS)
    command = add("play", help=tr("play a game"))
    command.add_argument("game", choices=course.GAMES)
    command = add(
        "copy", help=tr("copy a game, or a file for a task, into this folder")
    )
    command.add_argument("game", choices=course.LESSONS)
    command.add_argument(
        "part", nargs="?", help=tr("start, a step such as step3, or an exercise")
    )
    check.add_arguments(
        add("check", help=tr("play your file, and see which exercises are done"))
    )
    command = add("share", help=tr("write a game to a zip that runs on any Python"))
    command.add_argument("file", type=Path)
    command = add("save", help=tr("write your work and ticks to a zip, to hand in"))
    command.add_argument("folder", nargs="?", type=Path, default=Path())
    command.add_argument("--name", default="", help=tr("your name"))
    command = add("open", help=tr("bring the work in such a zip into a folder"))
    command.add_argument("zip", type=Path)
    command.add_argument("folder", nargs="?", type=Path, default=Path())
    command = add("undo", help=tr("take back a zip that was not yours after all"))
    command.add_argument("folder", nargs="?", type=Path, default=Path())
    command = add("pack", help=tr("write a zip for a class that can install nothing"))
    command.add_argument("zip", type=Path)
    command.add_argument(
        "--answers", action="store_true", help=tr("the teacher's copy")
    )
    command = add("report", help=tr("check all that a class has handed in"))
    command.add_argument("folder", type=Path)
    command.add_argument("--out", type=Path, help=tr("also write .html, .xlsx or .csv"))
    command.add_argument(
        "--class-list",
        type=Path,
        metavar="FILE",
        help=tr("the names: .csv, .xlsx or .txt"),
    )
    command.add_argument("--period", default="", help=tr("such as tiles2, or 11"))
    holds = tr("this holds one pupil's work"), tr("this holds several pupils")
    for flag, about in zip(["--pupil", "--group"], holds, strict=True):
        command.add_argument(
            flag,
            action="append",
            default=[],
            metavar="PATH",
            help=about,
        )
    command = add("site", help=tr("write the lessons and the browser playground"))
    command.add_argument("folder", type=Path)
    command.add_argument(
        "--answers", action="store_true", help=tr("the teacher's copy")
    )
    command = add("course", help=tr("start a course of your own, or prove it"))
    command.add_argument("folder", type=Path)
    command = add("translate", help=tr("update the translations, or begin a new one"))
    command.add_argument("new", nargs="*", metavar="LANGUAGE", help=tr("such as de"))
    for name in "pack", "report":
        commands.choices[name].add_argument("--language", help=tr("such as de"))
    takes_a_course = "list copy check save open pack report site translate"
    for name in takes_a_course.split():
        commands.choices[name].add_argument(
            "--course", type=Path, metavar="FOLDER", help=tr("a course of your own")
        )
    return top


def main(arguments: list[str] | None = None) -> int:
    with language.using(language.best(words.wanted())):
        return console.run(lambda: _in_its_course(parser().parse_args(arguments)))


def _in_its_course(args: argparse.Namespace) -> int:
    with course.using(args.course), language.using(_language(args.language)):
        if args.course:
            from turtleclub.builders import own_course

            own_course.prove()
        return _run(args)


def _language(told: str | None) -> str:
    if told is not None and not words.best([told], language.known()):
        known = ", ".join(language.known())
        raise Refusal(
            tr("I have no language {name}. I have: {known}.", name=told, known=known)
        )
    return language.best([told] if told else words.wanted())


def _run(args: argparse.Namespace) -> int:
    # Each builder is imported when it is needed, so that the rest start quickly.
    if args.command == "list":
        _list(args.game)
    elif args.command == "play":
        runpy.run_path(str(places.GAMES / f"{args.game}.py"), run_name="__main__")
    elif args.command == "copy":
        files = handout.copy(args.game, args.part, Path())
        print(tr("I wrote {names}.", names=", ".join(file.name for file in files)))
        print(tr("Run it with: python {name}", name=files[0].name))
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
    elif args.command == "translate":
        from turtleclub.builders import pages

        pages.require()
        from turtleclub.builders.translating import command

        command.run(args.new)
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
        print(f"{name:10} {looked_up(course.about(name))}")
