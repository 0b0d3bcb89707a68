"""Read the names of a class, as a school exports them, and find them again."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from itertools import islice, permutations
from pathlib import Path
from typing import NamedTuple

from turtleclub import Refusal
from turtleclub.messages import tr
from turtleclub.report.safe_text import clean, fold

MOST_BYTES, MOST_ROWS = 5_000_000, 5000
# The headings of the columns, as words() spells them with no spaces.
WHOLE = "name fullname student studentname pupil pupilname displayname schuler nev 姓名"
FIRST = "firstname forename givenname vorname keresztnev 名"
LAST = "lastname surname familyname nachname familienname vezeteknev 姓"
NO_PUPIL = "pointspossible"  # Canvas has this line under its headings.


class Listed(NamedTuple):
    name: str
    others: frozenset[str]  # The cells that only this line has, such as a login.


def words(text: str) -> list[str]:
    """Return the parts of a name, in small letters and without accents."""
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text))
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", plain)
    return re.findall(r"[^\W\d_]+|\d+", fold(spaced))


def is_part(part: str, name: str) -> bool:
    """Is this like "Sam" to "Jones, Sam"? A name is a part of itself."""
    own, other = words(part), words(name)
    return bool(own) and ({*own} <= {*other} or "".join(own) == "".join(other))


def _rows(path: Path) -> list[list[list[str]]]:
    """Return the file's cells, in each way that they can be read."""
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(tr("It has more than {most} MB", most=MOST_BYTES // 10**6))
    data = path.read_bytes()
    if data.startswith(b"PK"):
        import openpyxl

        try:
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True
            )
            return [
                [
                    ["" if cell is None else str(cell) for cell in row]
                    for row in islice(sheet.values, MOST_ROWS + 1)
                ]
                for sheet in book.worksheets
            ]
        except Exception:
            raise ValueError(tr("It is damaged, or is no .xlsx file")) from None
    text = data.decode("utf-8-sig")
    if "\0" in text:
        raise UnicodeError
    lines = text.splitlines()
    return [[*csv.reader(lines, delimiter=it, skipinitialspace=True)] for it in ",;\t"]


def _columns(row: list[str]) -> list[int]:
    heads = ["".join(words(cell)) for cell in row]
    whole, first, last = (
        [at for at, head in enumerate(heads) if head in known.split()][:1]
        for known in (WHOLE, FIRST, LAST)
    )
    return first + (last or whole) if first else whole or last


def _pupils(readings: list[list[list[str]]]) -> list[tuple[str, list[str]]]:
    tidied = [
        [[" ".join(clean(it).split()) for it in row] for row in rows]
        for rows in readings
    ]
    tables = [[row for row in rows if any(row)] for rows in tidied]
    headed = [
        (len(_columns(row)), len(row), -at, rows)
        for rows in tables
        for at, row in enumerate(rows[:12])
        if _columns(row)
    ]
    if headed:
        *_, at, rows = max(headed, key=lambda each: each[:3])
        head, found = rows[-at], []
        for row in [row for row in rows[1 - at :] if row != head]:
            # "Lovelace, Ada" has a comma, and in a list of one column no quotes.
            parts = (
                row if len(head) == 1 else [row[n] for n in _columns(head) if row[n:]]
            )
            found.append(
                ((", " if len(head) == 1 else " ").join(filter(None, parts)), row)
            )
        return found
    rows = [[*filter(None, row)] for row in next(filter(None, tables), [])]
    if any(
        row[2:] or (row[1:] and re.search(r"[\d@]", "".join(row))) for row in rows
    ) or any(
        re.search("[;\t]", row[0])
        for row in readings[0]
        if row and row[0].strip(";\t ")
    ):
        raise ValueError(
            tr(
                "I cannot tell which column has the names. "
                "Head it Name, or head two First name and Last name"
            )
        )
    return [(", ".join(row).strip(";"), []) for row in rows]


def read(path: Path) -> list[Listed]:
    try:
        readings = _rows(path)
        if any(len(rows) > MOST_ROWS for rows in readings):
            raise ValueError(tr("It has more than {most} lines", most=MOST_ROWS))
        pupils = [
            it
            for it in _pupils(readings)
            if "".join(words(it[0])) not in ("", NO_PUPIL)
        ]
        if not pupils:
            raise ValueError(tr("It has no names in it"))
    except UnicodeError:
        why = tr("It is not UTF-8. In Excel, save it as .xlsx or as CSV UTF-8")
    except OSError as error:
        why = str(error.strerror)
    except (ValueError, csv.Error) as error:
        why = str(error)
    else:
        times = Counter(fold(cell) for _, row in pupils for cell in {*row})
        return [
            Listed(
                name, frozenset(fold(it) for it in row if it and times[fold(it)] == 1)
            )
            for name, row in pupils
        ]
    raise Refusal(tr("I cannot read the class list {path}. {why}.", path=path, why=why))


def find(pupils: list[Listed], text: str, login: str = "") -> list[int]:
    """Return the places of those whom a text may name. More than one is a doubt."""
    given = words(text)

    def is_run_together(name: str) -> bool:
        parts = words(name)[:5]
        return any(
            "".join(order) in (*given, "".join(given)) for order in permutations(parts)
        )

    tests: list[Callable[[Listed], object]] = [
        lambda it: login and fold(login) in it.others,
        lambda it: sorted(words(it.name)) == sorted(given),
        lambda it: is_part(it.name, text) or is_run_together(it.name),
        lambda it: is_part(text, it.name),
    ]
    for test in tests:
        if found := [at for at, it in enumerate(pupils) if test(it)]:
            # "Anna Maria Berg" has "Anna Berg" in it, but names the longer one.
            best = max((pupils[at].name for at in found), key=len)
            longest = [at for at in found if pupils[at].name == best]
            inside = all(is_part(pupils[at].name, best) for at in found)
            return longest if inside and test is tests[2] else found
    return []
