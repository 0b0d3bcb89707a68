"""From a verdict to marks and mistakes."""

from report.handing import first
from turtleclub import course
from turtleclub.advice.problem import STALLED, Problem
from turtleclub.checker.verdict import Outcome, Status, Verdict
from turtleclub.messages import say
from turtleclub.report import findings
from turtleclub.report.results import Mark

RULE = first("rule")
OWN = [task for task in course.exercises(RULE.game) if task.kind.shared]
OOPS = say("Oops.")


def read(own, *outcomes):
    return findings.read(Verdict(RULE.game, outcomes=list(outcomes)), own)


def failed(task, kind, status=Status.TRIED):
    return Outcome(task.name, status, OOPS, Problem(kind, OOPS, 7))


def test_each_status_has_its_mark_whatever_the_words():
    outcomes = [Outcome(t.name, s, OOPS) for t, s in zip(OWN, Status, strict=False)]
    finding = read(OWN, *outcomes)
    marks = {OWN[0]: Mark.DONE, OWN[1]: Mark.TRIED, OWN[3]: Mark.UNCHECKED}
    assert finding.marks == marks
    assert [slip.task for slip in finding.slips] == [OWN[1]]
    assert "I could not check" in finding.failure.message


def test_an_error_in_many_checks_is_one_mistake():
    finding = read(OWN, *[failed(task, "missing key") for task in OWN])
    assert [slip.title for slip in finding.slips] == ["Error: missing key"]
    assert finding.failure.line == 7 and {*finding.marks.values()} == {Mark.TRIED}
    assert read(OWN, failed(OWN[0], "missing key", Status.NOT_BEGUN)).slips == []


def test_a_rule_change_answers_only_for_its_own_task():
    others = [failed(OWN[0], "missing key"), Outcome(OWN[1].name, Status.TRIED)]
    finding = read([RULE], *others, Outcome(RULE.name, Status.TRIED))
    assert [slip.task for slip in finding.slips] == [RULE]


def test_in_snake_only_the_first_step_that_is_not_done_can_be_an_attempt():
    first_step, *rest = steps = course.steps("snake")
    tried = [Outcome(step.name, Status.TRIED) for step in rest]
    outcomes = [Outcome(first_step.name, Status.DONE), *tried]
    finding = findings.read(Verdict("snake", outcomes=outcomes), steps)
    assert finding.marks == {steps[0]: Mark.DONE, steps[1]: Mark.TRIED}


def test_an_error_in_play_does_not_take_away_what_is_done():
    outcomes = [Outcome(OWN[0].name, Status.DONE), Outcome(OWN[1].name, Status.TRIED)]
    verdict = Verdict(RULE.game, Problem("missing key", OOPS, 7), outcomes=outcomes)
    marks = findings.read(verdict, OWN[:2]).marks
    assert marks == {OWN[0]: Mark.DONE, OWN[1]: Mark.ERROR}


def test_a_check_that_stalled_is_no_mistake_of_the_pupils():
    finding = findings.read(Verdict(RULE.game, Problem(STALLED, OOPS)), OWN)
    assert set(finding.marks.values()) == {Mark.UNCHECKED} and not finding.slips
