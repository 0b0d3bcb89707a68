"""Make the notes and effects, as the bytes of a WAV file."""

import io
import math
import random
import wave
from array import array
from functools import lru_cache

RATE, LOUD = 22050, 9000  # Samples in a second, and the biggest, out of 32767.
NOTE = r"([A-Ga-g])([#b]?)([1-7])"
# A tone slides from one pitch to another in so many seconds. No pitch is noise.
Tone = tuple[float, float, float]
EFFECTS: dict[str, list[Tone]] = {
    "click": [(1400, 900, 0.04)],
    "pop": [(350, 1100, 0.08)],
    "coin": [(880, 880, 0.07), (1319, 1319, 0.25)],
    "jump": [(220, 880, 0.22)],
    "laser": [(1800, 200, 0.2)],
    "oops": [(311, 311, 0.12), (220, 196, 0.25)],
    "boom": [(0, 0, 0.5)],
    "win": [(523, 523, 0.12), (659, 659, 0.12), (784, 784, 0.12), (1047, 1047, 0.45)],
    "lose": [(392, 392, 0.22), (330, 330, 0.22), (262, 196, 0.6)],
}


@lru_cache
def effect(name: str) -> bytes:
    return _file(EFFECTS[name])


@lru_cache
def note(name: str, seconds: float) -> bytes:
    """A4 is 440 Hz, and each half step up is 1/12 of a doubling."""
    half_steps = "C D EF G A B".index(name[0].upper()) + 12 * int(name[-1])
    half_steps += {"#": 1, "b": -1}.get(name[1], 0)
    pitch = 440 * 2 ** ((half_steps - 57) / 12)
    return _file([(pitch, pitch, seconds)])


def _file(tones: list[Tone]) -> bytes:
    samples = array("h")
    chance = random.Random(1)  # The game's own random numbers stay as they are.
    for first, last, seconds in tones:
        count, angle, level = round(seconds * RATE), 0.0, 0.0
        for at in range(count):
            angle += math.tau * (first + (last - first) * at / count) / RATE
            if first:  # A small speaker needs the overtone, to play a low note.
                level = 0.75 * math.sin(angle) + 0.25 * math.sin(2 * angle)
            elif at % 12 == 0:
                level = chance.uniform(-1, 1)
            # It swells and fades, or else its ends would crack.
            samples.append(round(LOUD * level * min(at / 100, 1 - at / count)))
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples)
    return buffer.getvalue()
