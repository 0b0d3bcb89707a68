"""Sound in the playground."""

import pytest

from gridkit.ui import waves

# Note the length and the loudest sample of all that is started.
LISTEN = """{
    window.heard = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
        const samples = this.buffer.getChannelData(0);
        heard.push([this.buffer.duration, samples.reduce((a, b) => Math.max(a, b))]);
        start.call(this);
    };
}"""
KEYS = """from gridkit import sound, window
import turtle
def play(name):
    sound.play(name, 2)
    window.status(name)
window.open("Keys")
sound.play("click")
turtle.onkey(lambda: play("A4"), "a")
turtle.onkey(lambda: play("mine.wav"), "b")
turtle.listen()
turtle.done()
"""


def test_the_samples_reach_the_speaker_unless_it_is_muted_or_a_check(visit):
    pupil = visit("files/a.py", script=LISTEN).ready()
    pupil.open("mine.wav", waves.note("C3", 1.5), "audio/wav")
    pupil.see("#messages", 'sound.play("mine.wav")')
    assert "Your code runs" in pupil.check(KEYS)
    assert pupil.page.evaluate("heard") == []
    pupil.run()
    pupil.page.wait_for_function("() => heard.length === 1")
    pupil.page.click("#mute")
    pupil.keys("a")
    pupil.shows("A4")
    pupil.page.wait_for_timeout(300)
    pupil.page.click("#mute[aria-pressed=true]")
    pupil.keys("b")
    pupil.page.wait_for_function("() => heard.length > 1")
    (click, _), (length, loudest) = pupil.page.evaluate("heard")
    assert (click, length) == pytest.approx((0.04, 1.5), abs=0.01)
    assert loudest == pytest.approx(0.23, abs=0.03)
