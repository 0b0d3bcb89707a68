"""Open and Download, pictures, and the files that a program saves."""

import io

import pytest
from PIL import Image

from gridkit import Grid
from support.desktop import screen, window  # noqa: F401
from support.playing import edited
from turtleclub import course
from turtleclub.course import purpose

COUNT = """import os
count = int(open("best.txt").read()) if os.path.exists("best.txt") else 0
with open("best.txt", "w") as file:
    file.write(str(count + 1))
print(count)
"""
OWN_GAME = 'import turtle\nturtle.title("Tic-tac-toe")\nboard = {}\n'
QUARTERS = [(255, 0, 0), (0, 160, 0), (0, 0, 255), (255, 255, 0)]


def photo(kind):
    small = Image.new("RGB", (2, 2))
    small.putdata(QUARTERS)
    file = io.BytesIO()
    small.resize((1200, 1200), Image.Resampling.NEAREST).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "kind", "used"),
    [("my dög.png", "PNG", "my dög.png"), ("me.jpg", "JPEG", "me.png")],
)
def test_each_tile_shows_its_part_of_an_uploaded_picture(club, name, kind, used):
    club.open(name, photo(kind), f"image/{kind.lower()}")
    club.see("#messages", f'PICTURE = "{used}"')
    club.run(edited("tiles", PICTURE=used, ROWS=2, COLUMNS=2))
    club.shows("Time: 0:01")
    grid = Grid(2, 2)
    tiles = {int(n): grid.cell_at(x, y) for n, x, y in club.texts() if n.isdigit()}
    assert len(tiles) == 3
    shot = Image.open(io.BytesIO(club.page.screenshot())).convert("RGB")
    for number, cell in tiles.items():
        seen = shot.getpixel(tuple(map(int, club.spot(*grid.center(cell)))))
        assert seen == pytest.approx(QUARTERS[number - 1], abs=8)


def test_saved_files_and_pictures_survive_a_rerun_and_a_reload(club):
    club.open("kept.gif", photo("GIF"), "image/gif")
    club.see("#messages", "kept.gif is now")
    assert [club.finish(COUNT)[0], club.finish()[0]] == ["0\n", "1\n"]
    club.reload()
    assert club.finish() == ("2\n", "")
    for name in "kept.gif", "cat.png":
        assert club.run(edited("tiles", PICTURE=name)) == "running"
        club.shows("Moves: 0")
        assert club.page.locator("#screen image").count() == 15
    club.page.click("#files")
    assert club.download("[aria-label='Download best.txt']") == ("best.txt", b"3")
    club.page.click("[aria-label='Delete best.txt']")
    club.answer("Delete it")
    club.keys("Escape")
    assert club.finish(COUNT) == ("0\n", "")


def test_a_file_that_cannot_be_kept_is_reported(club):
    said = club.finish("open('huge.txt', 'wb').write(bytes(5_000_001))")[1]
    assert "I cannot keep huge.txt" in said


@pytest.mark.parametrize(
    ("name", "data", "says"),
    [
        ("wide.py", "print(1)".encode("utf-16"), "saved as UTF-16"),
        ("word.py", b"PK\x03\x04", "not plain text"),
        ("long.py", b"#" * 3_000_000, "too big"),
        ("film.mp4", bytes(5_000_001), "too big"),
        ("cut.png", b"\x89PNG\r\n", "cannot read the picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_and_the_code_stays(club, name, data, says):
    club.write("mine = 1")
    club.open(name, data)
    club.see("#messages", says)
    assert club.code == "mine = 1"


def test_open_asks_first_keeps_the_old_code_and_reads_what_notepad_saves(club):
    club.go("files/other.py").write("mine = 1")
    for answer, code in ("Keep my code", "mine = 1"), ("Replace my code", "é = 1\n2\n"):
        club.open("other.py", "é = 1\r\n2\r\n".encode("utf-8-sig"))
        club.answer(answer)
        assert club.code == code
    assert club.notice("Bring it back").code == "mine = 1"


def opened_files():
    """Return a file's name and code, and the address and file that it belongs to."""
    steps, tasks = course.steps("tiles"), course.exercises("flood")
    rule, bug = (
        next(t for t in tasks if t.kind.tag == kind) for kind in ("rule", "bug")
    )
    flood, built = edited("flood", SIZE=5), course.finished_code(steps[4])
    return [
        ("flood (1).py", flood, "flood", "flood.py"),
        ("tiles - Pupil One.py", edited("tiles", ROWS=3), "tiles", "tiles.py"),
        ("tictactoe.py", flood, "flood", "flood.py"),
        ("tiles_step9.py", built, "tiles/step6", "my_tiles.py"),
        ("late.py", purpose.hand_out(steps[4]), "tiles/step6", "my_tiles.py"),
        ("a.py", course.start_code(rule), f"flood/{rule.name}", rule.file_name),
        ("hunt.py", course.start_code(bug), f"flood/{bug.name}", bug.file_name),
        ("tic_tac_toe.py", OWN_GAME, "files/tic_tac_toe.py", "tic_tac_toe.py"),
        ("star 1 (2).py", "x = 1", "files/star%201.py", "star 1.py"),
        ("turtle.py", "x = 2", "files/own_turtle.py", "own_turtle.py"),
    ]


def test_an_opened_file_goes_to_the_game_and_step_that_its_code_shows(visit):
    club = visit("tictactoe/step2")
    club.write("mine = 1")
    for name, code, address, file in opened_files():
        club.go("tictactoe/step2").open(name, code.encode())
        if name == "late.py":  # The file before it is in its place.
            club.answer("Replace my code")
        club.see("#notice", f"I opened {name}")
        assert club.page.url.endswith(f"#{address}")
        assert (club.page.text_content("#file-name"), club.code) == (file, code)
        handed_out = list(club.marks.values()).count("handed out")
        assert handed_out == (5 if name == "late.py" else 0)
    assert club.go("tictactoe/step2").code == "mine = 1"


def test_pupils_make_name_import_and_delete_files_of_their_own(club):
    club.go("files").see("#file-name", "basics.py")
    assert club.code == ""
    club.write("import helper\nprint(helper.WORD)")
    club.page.click("#files")
    for name, says in [
        ("Random", "Python needs the name"),
        ("Tiles.py", "The lessons use"),
        ("BASICS", "already"),
        ("../x", "Use up to 40"),
    ]:
        club.enter(name).see(".refused", says)
    club.enter("hleper").write("WORD = 'hello'")
    club.page.click("#files")
    club.page.click("[aria-label='Rename hleper.py']")
    club.enter("helper").page.click("[aria-label='Open basics.py']")
    assert club.finish() == ("hello\n", "")
    assert club.check().startswith("Your code runs")
    club.page.click("#files")
    club.page.click("[aria-label='Delete helper.py']")
    club.answer("Delete it").keys("Escape")
    assert "helper" in club.finish()[1]
    club.reload()
    assert club.bring_back("helper.py").code == "WORD = 'hello'"


def test_a_download_runs_in_a_real_window(club, screen, tmp_path):  # noqa: F811
    code = course.script("tiles").replace("Slide the tiles into order.", "Grüß dich")
    club.go("tiles").write(code)
    name, data = club.download_file("tiles.py")
    assert (name, data) == ("tiles.py", code.encode())
    (tmp_path / name).write_bytes(data)
    with window(screen, tmp_path / name) as opened:
        assert "Grüß dich" in opened.texts()


def test_an_error_in_a_helper_names_that_file_in_run_and_check(club):
    club.go("files/hero.py").write("import turtle\ndef walk():\n    turtle.forwad(5)\n")
    club.go("files/main.py").write("import hero\nhero.walk()\n")
    for said in club.finish()[1], club.check():
        assert "In hero.py, line 3" in said and "turtle.forward(5)" in said


def test_a_phones_photo_that_the_browser_cannot_read_is_refused(club):
    club.go("tiles").open("IMG_1.HEIC", b"\0\0\0\x18ftypheic")
    club.see("#messages", "Save it as a PNG or a JPEG")
