"""The samples that reach a player, and what happens with none."""

import io
import os
import random
import subprocess
import sys
import wave
from array import array
from itertools import pairwise

import pytest

from gridkit import Mistake
from gridkit.ui import waves
from support.desktop import until
from turtleclub import cli, course, places
from turtleclub.paper import Paper


def samples(wav):
    with wave.open(io.BytesIO(wav)) as file:
        assert file.getparams()[:3] == (1, 2, 22050)
        return array("h", file.readframes(file.getnframes()))


def heard(calls, folder="."):
    paper, played = Paper(), []
    paper.desk.play = played.append
    paper.run(f"from gridkit import sound\n{calls}", f"{folder}/a.py")
    return played


@pytest.mark.parametrize(
    "note, hertz", [("A4", 440), ("c4", 261.6), ("F#5", 740), ("Bb2", 116.5)]
)
def test_a_note_has_its_pitch_and_its_length(note, hertz):
    (found,) = map(samples, heard(f"sound.play({note!r}, 2)"))
    rises = sum(one <= 0 < other for one, other in pairwise(found[:22050]))
    assert len(found) == 44100 and rises == pytest.approx(hertz, abs=1.5)


def test_each_effect_is_short_and_its_own_and_leaves_chance_alone():
    waves.effect.cache_clear()
    before = random.getstate()
    played = heard("\n".join(f"sound.play({name!r})" for name in waves.EFFECTS))
    assert len({*played}) == 9 and random.getstate() == before
    for found in map(samples, played):
        assert len(found) < 25000 and 3000 < max(found) < 10000
        assert found[0] == 0 and abs(found[-1]) < 20
    page = (places.LESSONS / "toolbox.md").read_text("utf-8")
    assert all(f"`{name}`" in page for name in waves.EFFECTS)


def test_a_file_beside_the_script_is_played_as_it_is(tmp_path):
    (tmp_path / "miau ü.wav").write_bytes(wav := waves.note("C3", 1))
    assert heard('sound.play("miau ü.wav")', tmp_path) == [wav]


@pytest.mark.parametrize(
    "given, words",
    [
        ('"coins"', "one of these: click, pop, coin"),
        ("440", "I know no sound called 440"),
        ('"C4", 300', "to 5 seconds"),
        ('"none.wav"', "I cannot find"),
        ('"song.mp3"', "is not a WAV file"),
        ('"huge.wav"', "too big"),
    ],
)
def test_a_slip_gets_a_sentence(given, words, tmp_path):
    (tmp_path / "song.mp3").write_bytes(b"ID3")
    (tmp_path / "huge.wav").write_bytes(waves.effect("pop") + bytes(5_000_000))
    with pytest.raises(Mistake, match=words):
        heard(f"sound.play({given})", tmp_path)


def python(code, folder):
    """Run some code on a computer whose only programs are in this folder."""
    env = os.environ | {"PATH": str(folder), "PYTHONPATH": str(places.GAMES)}
    command = [sys.executable, "-c", code]
    ran = subprocess.run(command, env=env, capture_output=True, timeout=60)
    assert (ran.returncode, ran.stderr) == (0, b"")
    return ran.stdout


def player(folder, name, body):
    (folder / name).write_text(f"#!/bin/sh\n{body}\n")
    (folder / name).chmod(0o755)


if sys.platform != "win32":

    @pytest.mark.parametrize("name", ["afplay", "pw-play", "paplay", "aplay"])
    def test_the_player_that_works_gets_the_samples_and_nobody_waits(name, tmp_path):
        player(tmp_path, "pw-play", "echo No service >&2; exit 1")
        got, go = tmp_path / "got", tmp_path / "go"
        keeps = f'for last; do :; done; /bin/cp "$last" {got}~; /bin/mv {got}~ {got}'
        player(tmp_path, name, f"{keeps}\nuntil [ -e {go} ]; do /bin/sleep 0.1; done")
        code = "import os\nfrom gridkit import sound\nsound.play('coin')\n"
        try:
            python(f"{code}while not os.path.exists('{got}'): pass", tmp_path)
        finally:
            go.touch()
        assert until(got.read_bytes) == waves.effect("coin")

    def test_a_check_makes_no_noise(tmp_path, monkeypatch):
        player(tmp_path, "afplay", f": > {tmp_path}/noise")
        monkeypatch.setenv("PATH", str(tmp_path))
        (tmp_path / "a.py").write_text("from gridkit import sound\nsound.play('win')")
        assert cli.main(["check", str(tmp_path / "a.py")]) == 0
        assert not (tmp_path / "noise").exists()


def test_with_no_player_the_game_goes_on(tmp_path):
    code = "from gridkit import sound\nfor n in range(50): sound.play('pop')\nprint(n)"
    assert python(code, tmp_path).strip() == b"49"


def test_windows_is_given_a_file_to_play_without_waiting(tmp_path):
    code = """import sys, tempfile, types
from gridkit import sound
def play(path, how):
    assert how == 7
    sys.stdout.buffer.write(open(path, "rb").read())
    raise RuntimeError("Failed to play sound")
sys.modules["winsound"] = types.SimpleNamespace(
    PlaySound=play, SND_FILENAME=1, SND_ASYNC=2, SND_NODEFAULT=4
)
sys.platform = "win32"
sound.play("boom")"""
    assert python(code, tmp_path) == waves.effect("boom")


@pytest.mark.parametrize("game", course.LESSONS)
def test_the_shipped_games_are_silent(game):
    assert "sound" not in course.script(game)
