"""The names of a class, as schools export them."""

import openpyxl
import pytest

from turtleclub import Refusal
from turtleclub.report import class_list

NAMES = ["Zoë One", "Pupil Two"]


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "list").write_bytes(text.encode(encoding))
    return class_list.read(tmp_path / "list")


@pytest.mark.parametrize(
    "text",
    [
        "Zoë One\nPupil Two",
        "\ufeffName\r\n\r\n Zoë  One \r\nPupil Two\r\n",
        'ID,"First name","Last name",Email\n1,Zoë,One,a@b\n2,Pupil,Two,c@d\n,,,',
        "Klasse 7b;;\n;;\nName;Vorname;Nr\nOne;Zoë;1,5\nTwo;Pupil;2",
        "Surname\tForename\nOne\tZoë\nTwo\tPupil",
        "Student,ID\n  Points Possible,\nZoë One,1\nPupil Two,2",
        "学号,姓名\n1,Zoë One\n2,Pupil Two",
    ],
)
def test_each_export_gives_the_same_names(text, tmp_path):
    assert [it.name for it in read(tmp_path, text)] == NAMES


@pytest.mark.parametrize("head", ["", "Name\n"])
def test_last_names_first(head, tmp_path):
    found = read(tmp_path, f"{head}One, Zoë\nTwo, Second")
    assert found[0].name == "One, Zoë" and class_list.find(found, "Second Two") == [1]


def test_a_workbook_and_its_logins(tmp_path):
    book = openpyxl.Workbook()
    for row in ["7b"], [], ["Login", "Full Name"], [71, NAMES[0]], ["pt", NAMES[1]]:
        book.active.append(row)
    book.save(tmp_path / "7b.xlsx")
    found = class_list.read(tmp_path / "7b.xlsx")
    assert [it.name for it in found] == NAMES
    assert [class_list.find(found, it, it) for it in ("71", "PT", "zoe")] == [
        [0],
        [1],
        [0],
    ]


@pytest.mark.parametrize(
    "text, encoding, words",
    [
        ("Zoë One", "cp1252", "not UTF-8"),
        ("Zoë One", "utf-16-le", "not UTF-8"),
        ("Alumno,Correo\nZoë One,a@b", "utf-8", "which column"),
        ("1;Zoë One", "utf-8", "which column"),
        ("Name\n", "utf-8", "no names"),
        ("PK\3\4", "utf-8", "damaged"),
        ("a\n" * 5001, "utf-8", "5000 lines"),
    ],
    ids=range(7),
)
def test_a_list_that_cannot_be_read_is_refused(text, encoding, words, tmp_path):
    with pytest.raises(Refusal, match=words):
        read(tmp_path, text, encoding)
