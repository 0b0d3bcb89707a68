"""A browser with the playground's storage and zip code. It uses this Python."""

import base64
import io
import json
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from support.playground import PLANT, STORED
from turtleclub import course
from turtleclub.builders.site import bundle, contents
from turtleclub.checker import isolate
from turtleclub.checker.wording import in_words
from turtleclub.playground import moving
from turtleclub.work import ticks
from turtleclub.work.manifest import Unusable

DRIVER = Path(__file__).with_suffix(".js")
BUILD = """require("esbuild").buildSync({entryPoints: ["computer.js"], bundle: true})"""


def photo():
    file = io.BytesIO()
    Image.radial_gradient("L").convert("RGB").save(file, "PNG")
    return file.getvalue()


@cache
def script():
    with TemporaryDirectory() as folder:
        for path in DRIVER, *bundle.WEB.glob("*.*"):
            shutil.copy(path, folder)
        install = "npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit"
        subprocess.check_output(install, cwd=folder)
        code = subprocess.check_output(["node", "-e", BUILD], cwd=folder).decode()
    return f"var turtleclub = {json.dumps(contents.course_data())};\n{code}"


def encode(data):
    return base64.b64encode(data).decode()


@cache
def _judge(file, text, game, task, files):
    with TemporaryDirectory() as name:
        folder = Path(name)
        for other, data in files:
            (folder / other).write_bytes(base64.b64decode(data))
        (folder / file).write_bytes(text.encode())
        told = task and course.find(game, task)
        return isolate.Checker(reuse=False).check_file(folder / file, task, told=told)


def _python(mover, request):
    try:
        return json.dumps({"answer": mover.answer(json.loads(request))})
    except Unusable as reason:
        return json.dumps({"refusal": str(reason)})


class Computer:
    """Each function of computer.js is a method."""

    def __init__(self, context):
        mover = moving.Mover()
        self.page = context.new_page()
        self.page.route("**/*", lambda route: route.fulfill(content_type="text/html"))
        self.page.expose_function("hostPython", lambda text: _python(mover, text))
        self.page.goto("http://localhost/")
        self.page.add_script_tag(content=script())

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        call = f"(values) => computer.{name}(...values)"
        return lambda *values: self.page.evaluate(call, list(values))

    def wipe(self, format_1=None):
        self.page.evaluate(PLANT, [1, "work", format_1 or {}])
        self.start()
        return self

    @property
    def stored(self):
        self.start()
        return json.loads(self.page.evaluate(STORED))

    def check(self):
        file, text, game, task, files, given = self.beginCheck()
        pictures = tuple((name, data) for name, data in files if name.endswith(".png"))
        verdict = _judge(file, re.sub(r"# \d+\n\Z", "", text), game, task, pictures)
        earned = ticks.earned(verdict, ticks.handed_out(text, given))
        self.endCheck({"verdict": in_words(verdict), "earned": earned})

    def save_zip(self, name="Pupil One"):
        return base64.b64decode(self.save(name))

    def open_zip(self, data, answer=None):
        return self.open(encode(data), answer)
