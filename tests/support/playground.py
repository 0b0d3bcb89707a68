"""Use the playground in Chromium as a pupil does, and serve a site over http."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PATIENCE = 120_000  # Milliseconds. Only a test that fails waits this long.
CLIPBOARD = """([kind, text]) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent(kind, {clipboardData, bubbles: true});
    document.querySelector(".cm-content").dispatchEvent(event);
    return clipboardData.getData("text/plain");
}"""
TO_PAGE = """([x, y]) => {
    const matrix = document.getElementById("screen").getScreenCTM();
    const point = new DOMPoint(x, -y).matrixTransform(matrix);
    return [point.x, point.y];
}"""
TEXTS = """() => [...document.querySelectorAll("#screen text")].map((node) => {
    const {x, y, width, height} = node.getBBox();
    const words = [...node.children].map((line) => line.textContent).join(" ");
    return [words, x + width / 2, -y - height / 2];
})"""


@contextmanager
def serve(folder):
    """Serve a site under a sub-path. Yield its address, and the paths asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, code="-", size="-"):
            asked.append((self.path, int(code)))

        def log_message(self, *details):
            pass

        def end_headers(self):
            self.send_header("Cache-Control", "max-age=600")  # As GitHub Pages does.
            super().end_headers()

    handler = partial(Handler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.handle_error = lambda *details: None  # A page closed while it loaded.
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/", asked
        finally:
            server.shutdown()


class Playground:
    def __init__(self, page, root):
        self.page, self.root = page, root
        self.faults = []  # Errors in the page, and requests that leave the site.
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", self._requested)

    def _requested(self, request):
        if not request.url.startswith((self.root, "data:", "blob:")):
            self.faults.append(request.url)

    def go(self, place=""):
        self.page.goto(f"{self.root}playground.html#{place}")
        self.page.wait_for_selector("body:not([inert])")
        return self.settle()

    def reload(self):
        self.saved()
        self.page.reload(wait_until="domcontentloaded")
        self.page.wait_for_selector("body:not([inert])")

    def settle(self):
        """Let the page handle the events that are waiting."""
        self.page.evaluate(
            "new Promise((go) => requestAnimationFrame(() => setTimeout(go)))"
        )
        return self

    def ready(self):
        self.page.wait_for_selector("#loading", state="hidden")
        return self

    def saved(self):
        self.see("#saved", "Saved in")

    def see(self, selector, text):
        """Wait for some text, and return all the text of that part of the page."""
        part = self.page.locator(selector)
        try:
            part.filter(has_text=text).wait_for()
        except Exception as error:
            found = part.text_content(), self.page.text_content("#output")
            raise AssertionError(f"{text!r} is not in {found}") from error
        return part.text_content()

    def state(self, *names):
        self.page.wait_for_selector(", ".join(f"[data-state={n}]" for n in names))
        return self.page.get_attribute("body", "data-state")

    # The editor and the buttons.

    def _select_all(self):
        self.page.focus(".cm-content")
        self.page.keyboard.press("Control+a")

    @property
    def code(self):
        self._select_all()
        return self.page.evaluate(CLIPBOARD, ["copy", ""])

    def write(self, code):
        self._select_all()
        self.page.evaluate(CLIPBOARD, ["paste", code])

    def run(self, code=None):
        if code is not None:
            self.write(code)
        self.page.click("#run")
        return self.state("running", "stopped")

    def finish(self, code=None):
        """Run a program to its end. Return what it printed, and what the page says."""
        self.run(code)
        self.state("stopped")
        return self.page.text_content("#printed"), self.page.text_content("#messages")

    def check(self, code=None):
        if code is not None:
            self.write(code)
        self.page.click("#check")
        self.state("stopped")
        return self.page.inner_text("#messages")

    def answer(self, label):
        self.page.locator("#question").get_by_text(label, exact=True).click()
        self.settle()

    def open(self, name, data, kind=""):
        with self.page.expect_file_chooser() as chooser:
            self.page.click("#open")
        chooser.value.set_files({"name": name, "mimeType": kind, "buffer": data})

    def download(self, selector="#download"):
        with self.page.expect_download() as download:
            self.page.click(selector)
        return download.value.suggested_filename, download.value.path().read_bytes()

    # The game. Points are turtle's.

    def shows(self, text):
        return self.see("#screen", text)

    def texts(self):
        return self.page.evaluate(TEXTS)

    def spot(self, x, y):
        return self.page.evaluate(TO_PAGE, [x, y])

    def click(self, x, y):
        self.page.mouse.click(*self.spot(x, y))

    def place(self, text):
        """Return where this text is. Of several, take the lowest."""
        self.shows(text)
        found = [(x, y) for words, x, y in self.texts() if words == text]
        return min(found, key=lambda point: point[1])

    def press(self, text):
        self.click(*self.place(text))

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    @property
    def focus(self):
        return self.page.evaluate("document.activeElement.closest('[id]')?.id")
