"""A slip gets its own line, and a mend that has been tried."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import released, slipping
from turtleclub import course
from turtleclub.advice.candidates import Aim, Candidates
from turtleclub.advice.diagnosis import advise
from turtleclub.advice.explain import explain
from turtleclub.advice.listing import syntax_error
from turtleclub.advice.problem import Problem
from turtleclub.checker.judge import judge
from turtleclub.messages import Message
from turtleclub.paper import player

SIGNS = ["", *"()[]{}\"':#\\\t\n\f é“0", '"""']
BUILT = released.built("tictactoe", 7)  # A small game in plain turtle.
# What was meant, what was typed, and the kind of slip.
IN_A_GAME = [
    ("import turtle", "Import turtle", "misspelt keyword"),
    ("import turtle", "imprt turtle", "misspelt keyword"),
    ("def turn", "Def turn", "misspelt keyword"),
    ('return "Draw', 'Return "Draw', "misspelt keyword"),
    ("elif abs", "elseif abs", "misspelt keyword"),
    ("elif abs", "else if abs", "misspelt keyword"),
    ("for cell in game.board:", "for cell in game.board;", "missing colon"),
    ("    elif abs", "        elif abs", "indentation"),
    ("HALF = ", "HAFL = ", "unknown name"),
    ("def draw()", "def Draw()", "unknown name"),
    ("game = Simple", "Game = Simple", "unknown name"),
    ("turtle.setup", "Turtle.setup", "unknown name"),
    ('== "X"', "== X", "missing quote"),
    ('"dim gray"', "dim gray", "missing quote"),
    ('"center"', '"centre"', "unknown name"),
    ("cell = vector", "CELL = vector", "unknown name"),
    ("def draw() -> None", "def draw() - > None", "misplaced space"),
    ("    turtle.clear()", "   turtle.clear()", "indentation"),
    ("    turtle.clear()", "     turtle.clear()", "indentation"),
    ("    turtle.pendown()", "turtle.pendown()", "indentation"),
    ('"blue"', "´blue´", "curly quotes"),
]
OWN = """import random
import turtle

LIVES = 3
pen = turtle.Turtle()
stars = []


def add_star(size):
    pen.goto(random.randint(-99, 99), 0)
    for side in range(5):
        pen.forward(size)
        pen.right(144)
    stars.append(size)


def tap(x, y):
    if x == 10:
        add_star(LIVES * 2)
    pen.color("purple")
    print(len(stars), LIVES, True)


turtle.colormode(255)
turtle.onscreenclick(tap)
turtle.onkey(lambda: add_star(9), "Return")
turtle.listen()
turtle.done()
"""
IN_OWN_CODE = [
    ("import random", "import randon", "unknown name"),
    ("LIVES = 3", "LIVS = 3", "unknown name"),
    ("LIVES = 3", 'LIVES = "3"', "number in quotes"),
    ("LIVES = 3", "LIVES =\u00a03", "odd character"),
    ("turtle.Turtle()", "turtle.Turtle", "missing ()"),
    ("def add_star", "def add_Star", "unknown name"),
    ("99), 0)", "99), 0", "brackets"),
    ("99), 0)", "99) 0)", "missing comma"),
    ("range(5)", "range（5）", "odd character"),
    ("range(5):", "range(5)", "missing colon"),
    ("pen.forward", "pen.foward", "unknown name"),
    ("        pen.right", "\t\tpen.right", "tabs mixed with spaces"),
    ("x == 10", "x = 10", "= instead of =="),
    ('"purple"', '"purpel"', "misspelt color"),
    ('"purple"', "purple", "missing quote"),
    ('"purple"', '"purple', "missing quote"),
    ('"purple"', "“purple”", "curly quotes"),
    ("True", "true", "misspelt keyword"),
    ("turtle.colormode", "pen.colormode", "screen's function on a pen"),
    ("turtle.onkey", "pen.onkey", "screen's function on a pen"),
    ("turtle.listen", "listen", "unknown name"),
    ("(tap)", "(tap())", "() after a handler"),
    ('"Return"', '"Enter"', "misspelt key"),
]


def mistyped(source, *slips):
    for meant, typed in slips:
        assert meant in source
        source = source.replace(meant, typed, 1)
    return source


def advice(source, folder, name="mine.py", task=None):
    return slipping.fault(source, slipping.Sample(source, name, task), folder)[1]


def follow(source, problem):
    return slipping.with_lines(source, problem.line, problem.mend)


@pytest.mark.slow
@pytest.mark.parametrize(("meant", "typed", "kind"), IN_A_GAME)
def test_a_slip_in_a_game(meant, typed, kind, tmp_path):
    source = mistyped(BUILT, (meant, typed))
    problem = advice(source, tmp_path)
    assert follow(source, problem) == BUILT and problem.kind == kind
    edge = "|" if kind == "indentation" else ""  # To count the spaces from.
    assert str(problem).endswith(f"it works:\n    {edge}{problem.mend}")


@pytest.mark.parametrize(("meant", "typed", "kind"), IN_OWN_CODE)
def test_a_slip_in_a_program_of_ones_own(meant, typed, kind, tmp_path):
    source = mistyped(OWN, (meant, typed))
    problem = advice(source, tmp_path)
    assert follow(source, problem) == OWN and problem.kind == kind


def test_the_last_lines_of_a_function_are_moved_together(tmp_path):
    end = BUILT[BUILT.index("    cell = vector") : BUILT.index("\nturtle.setup")]
    source = BUILT.replace(
        end, "".join(line[4:] or line for line in end.splitlines(True))
    )
    assert follow(source, advice(source, tmp_path)) == BUILT


def test_a_step_that_shows_its_code_shows_up_a_wrong_number(tmp_path):
    meant = course.finished_code(course.steps("snake")[1])
    source = mistyped(meant, ("left(90)", "left(60)"))
    (outcome,) = judge(source, tmp_path / "mine.py", "step2").outcomes
    assert follow(source, outcome.problem) == meant
    assert "Write 90 here, not 60." in outcome.message.words


def test_a_mend_never_gives_away_the_lessons_function(tmp_path):
    source = mistyped(course.starter("tiles", 3), ("gap) == 1", "gap) == 2"))
    (outcome,) = judge(source, tmp_path / "mine.py", "step3").outcomes
    assert not outcome.done and not outcome.problem


def test_in_a_step_only_a_mistyped_sign_is_mended_while_it_still_fails(tmp_path):
    wrong = mistyped(course.starter("tiles", 3), ("gap) == 1", "gap) == 2"))
    for slip, mended in [
        (("gap) == 2:", "gap) == 2"), True),
        (("        board[gap] =", "    board[gap] ="), False),
        (("cell - gap)", "cell - gpa)"), False),
    ]:
        problem = advice(mistyped(wrong, slip), tmp_path, task="step3")
        assert bool(problem.mend) == mended


def test_an_edit_that_skips_the_failing_line_is_no_mend(tmp_path):
    source = (
        'BUILDING = "tiles"\nimport turtle\nturtle.title("A")\nturtle.update()\n1 / 0\n'
    )
    assert not advice(source, tmp_path, "my_tiles.py", "step1").mend


def test_a_slip_that_breaks_a_game_with_no_error(tmp_path):
    meant = course.script("tiles")
    source = mistyped(meant, ("board[gap] = board[cell]", "board[gap] == board[cell]"))
    warnings = judge(source, tmp_path / "tiles.py").warnings
    assert follow(source, warnings[-1]) == meant


@pytest.mark.parametrize(
    "slips",
    [
        [("range(5):", "range(5)"), ("x == 10", "x = 10")],
        [("range(5):", "range(5)"), ("pen.color", "pen.colour")],
        [("LIVES = 3", "LIVS = 3"), ("turtle.onkey", "turtle.onkye")],
        [("turtle.listen", "turtle.lisen"), ("def add_star", "def add_Star")],
        [("pen.goto", "pen.Goto"), ("pen.forward", "pen.foward")],
    ],
)
def test_two_slips_are_mended_one_after_the_other(slips, tmp_path):
    source = mistyped(OWN, *slips)
    first = advice(source, tmp_path)
    assert "more to do" in first.message.words
    source = follow(source, first)
    assert source in [mistyped(OWN, slip) for slip in slips]
    assert follow(source, advice(source, tmp_path)) == OWN


def test_two_slips_in_one_line_are_mended_together(tmp_path):
    source = mistyped(OWN, ("range(5):", "Range(5)"))
    assert follow(source, advice(source, tmp_path)) == OWN


def test_a_slip_before_a_mistake_that_no_edit_mends(tmp_path):
    broken = mistyped(OWN, ("turtle.listen()", "1 / 0"))
    source = mistyped(broken, ("def tap(x, y):", "def tap(x, y)"))
    assert follow(source, advice(source, tmp_path)) == broken


def test_a_name_whose_line_is_gone_is_not_called_a_slip(tmp_path):
    problem = advice(mistyped(BUILT, ("CELL = 100\n", "")), tmp_path)
    assert "CELL" in problem.message.words and not problem.mend


@pytest.mark.slow
@pytest.mark.parametrize("gone", ["    if result():\n", "    cell = vector("])
def test_a_line_that_is_left_out_puts_no_blame_on_the_next(gone, tmp_path):
    lines = [line for line in BUILT.splitlines(True) if not line.startswith(gone)]
    assert not advice("".join(lines), tmp_path).mend


def test_a_step_that_is_not_begun_gets_no_mend(tmp_path):
    source = course.finished_code(course.find("tictactoe", "step5"))
    assert not any(each.problem for each in judge(source, tmp_path / "a.py").outcomes)


def test_a_pupils_own_change_stays_in_the_mended_line(tmp_path):
    meant = mistyped(course.script("tiles"), ("\nROWS = 4", "\nROWS = 5"))
    source = mistyped(meant, ("\nROWS = 5", "\nRWOS = 5"))
    assert follow(source, advice(source, tmp_path, "tiles.py")) == meant


HUNTS = [t for g in course.GAMES for t in course.exercises(g) if t.kind.secret]


@pytest.mark.parametrize("hunt", HUNTS, ids=lambda hunt: hunt.name)
def test_a_bug_hunt_keeps_its_secret(hunt, tmp_path):
    given, cured = course.start_code(hunt), course.finished_code(hunt).split("\n")
    problem = advice(given, tmp_path, hunt.file_name, hunt.name)
    assert not (problem and problem.mend)
    lines = enumerate(given.split("\n"), 1)
    for number, line in [each for each in lines if each[1] not in cured][:1]:
        source = slipping.with_lines(given, number, line + ")")
        problem = advice(source, tmp_path, hunt.file_name, hunt.name)
        assert not problem.mend or problem.mend not in cured


def test_trying_a_mend_leaves_the_pupils_files_alone(tmp_path):
    best = tmp_path / "best.txt"
    best.write_text("7")
    for name in "best.txt", str(best):
        source = f"import turtle\nopne({name!r}, 'w').write('0')\nturtle.done()\n"
        (tmp_path / "mine.py").write_text(source)
        assert advice(source, tmp_path).line == 2
        assert best.read_text() == "7" and (tmp_path / "mine.py").read_text() == source
    assert len(list(tmp_path.iterdir())) == 2


@given(
    st.lists(st.tuples(st.integers(0, len(OWN)), st.sampled_from(SIGNS)), max_size=4)
)
def test_any_mistyping_gives_edits_that_can_be_told(changes):
    source = OWN
    for at, sign in changes:
        source = source[:at] + sign + source[at + 1 :]
    error = syntax_error(source)
    problem = (
        explain(error, {"file": source}) if error else Problem("any", Message(), 10)
    )
    player.install()
    for _, found in Candidates(source, problem, Aim(), lambda _: True).rounds():
        for edit in found:
            told = advise(problem, source, [edit], "")
            assert follow(source, told) == edit.apply(source) != source


def test_a_line_past_the_limit_gets_no_search(tmp_path):
    problem = advice(f"numbers = [{'1, ' * 200}\n", tmp_path)
    assert problem.kind == "brackets" and not problem.mend


def test_an_edit_is_not_taken_back_by_the_next(tmp_path):
    meant = course.script("tictactoe")
    source = mistyped(meant, ("\nO_COLOR =", "\nI_COLOR ="))
    assert follow(source, advice(source, tmp_path, "my_tictactoe.py")) == meant


@pytest.mark.parametrize(
    "slip", [("\ndraw()", "\nDRAW()"), ('"""Hello', '""Hello'), ('you."""', 'you.""')]
)
def test_a_slip_with_one_line_on_each_side(slip, tmp_path):
    meant = 'HELP = """Hello\nto you."""\ndef draw():\n    """Say it."""\n\ndraw()\n'
    source = mistyped(meant, slip)
    assert follow(source, advice(source, tmp_path)) == meant


def test_a_quick_check_looks_for_no_mend(tmp_path):
    source = mistyped(OWN, ("range(5):", "range(5)"))
    problem = judge(source, tmp_path / "a.py", quick=True).problem
    assert problem.line == 11 and not problem.mend


@pytest.mark.slow
def test_a_sample_of_seeded_slips(tmp_path):
    samples = slipping.steps() + slipping.scripts()
    slips = list(slipping.slips(samples, len(slipping.KINDS), seed=1))
    scores = [(slip, slipping.score(slip, tmp_path)) for slip in slips]
    harmful = [(slip.text, score) for slip, score in scores if score.harmful]
    assert len(harmful) > len(slips) / 2
    assert [(text, score.said) for text, score in harmful if not score.right] == []


def test_a_misspelt_true_is_not_put_in_quotes(tmp_path):
    code = "import turtle\ndef won():\n    return Tru\nprint(won())\nturtle.done()\n"
    assert judge(code, tmp_path / "a.py").problem.mend.strip() == "return True"
