"""Use the playground in Chromium as a pupil does, and serve a site over http."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PATIENCE = 120_000  # Milliseconds. Only a test that fails waits this long.
CLIPBOARD = """([kind, text]) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    // Firefox gives a ClipboardEvent a clipboard of its own.
    const event = Object.assign(new Event(kind, {bubbles: true}), {clipboardData});
    document.querySelector(".cm-content").dispatchEvent(event);
    return clipboardData.getData("text/plain");
}"""
# As in a browser that cannot pause WebAssembly.
NO_WAITING = """{
    const prefix = "delete WebAssembly.Suspending;";
    window.Worker = class extends Worker {
        constructor(address, how) { super(address.replace(",", "," + prefix), how); }
    };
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

MARKS = """() => Object.fromEntries([...document.querySelectorAll("#tasks option")]
    .map(({value, text}) => [value, text.match(/old tick|handed out|^✓(?!.*old tick)/)])
    .filter(([, mark]) => mark).map(([task, [mark]]) => [task, mark]))"""
PLANT = """([version, name, values]) => new Promise((resolve) => {
    indexedDB.deleteDatabase("turtleclub");
    const request = indexedDB.open("turtleclub", version);
    request.onupgradeneeded = () => {
        const table = request.result.createObjectStore(name);
        for (const key in values) table.put(values[key], key);
    };
    request.onsuccess = () => resolve(request.result.close());
})"""
STORED = """() => new Promise((resolve) => {
    indexedDB.open("turtleclub").onsuccess = ({target: {result: database}}) => {
        const [name] = database.objectStoreNames;
        const table = database.transaction(name).objectStore(name);
        const keys = table.getAllKeys();
        table.getAll().onsuccess = ({target: {result}}) => {
            database.close();
            const pairs = keys.result.map((key, at) => [key, result[at]]);
            resolve(JSON.stringify(Object.fromEntries(pairs)));
        };
    };
})"""
# What the cache of Python's start holds, if anything. It is never made here.
CACHED = """() => new Promise((resolve) => {
    const request = indexedDB.open("turtleclub-cache");
    request.onupgradeneeded = () => request.transaction.abort();
    request.onerror = () => resolve(null);
    request.onsuccess = ({target: {result: database}}) => {
        const table = database.transaction("start").objectStore("start");
        table.get("python").onsuccess = (event) => {
            database.close();
            const found = event.target.result;
            resolve(found ? {stamp: found.stamp, checksums: found.checksums} : null);
        };
    };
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

    def go(self, place="", use="GAME.py"):
        """If the page asks which file the exercises are to use, answer `use`."""
        self.page.goto(f"{self.root}playground.html#{place}")
        self.page.wait_for_selector("body:not([inert])")
        if use and self.settle().page.is_visible("#question:has-text('Which file')"):
            self.answer(use.replace("GAME", place.partition("/")[0]))
        return self.settle()

    def reload(self):
        self.saved()
        self.page.reload(wait_until="domcontentloaded")
        self.page.wait_for_selector("body:not([inert])")

    def plant(self, version, values):
        """Leave the playground, and make this all that the browser has stored."""
        self.page.goto(f"{self.root}licenses.txt")
        table = "work" if version == 1 else "records"
        self.page.evaluate(PLANT, [version, table, values])
        return self

    @property
    def stored(self):
        return json.loads(self.page.evaluate(STORED))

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
        self.page.wait_for_selector("body:not([inert])")  # Or it would take no key.
        self.page.focus(".cm-content")
        self.page.keyboard.press("Control+a")

    @property
    def code(self):
        self._select_all()
        return self.page.evaluate(CLIPBOARD, ["copy", ""])

    def write(self, code):
        self._select_all()
        self.paste(code)

    def paste(self, code):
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
        return self.settle().settle()

    def open(self, name, data, kind=""):
        with self.page.expect_file_chooser() as chooser:
            self.page.click("#open")
        chooser.value.set_files({"name": name, "mimeType": kind, "buffer": data})

    def notice(self, label):
        """Press a button in the note above the code."""
        self.page.locator("#notice").get_by_role("button", name=label).click()
        return self.settle()

    def bring_back(self, title=""):
        """Take the first earlier version that has this in its title."""
        self.page.click("#earlier")
        self.page.locator(f"#versions [aria-label*='{title or 'Bring'}']").first.click()
        return self.settle()

    def enter(self, text):
        """Fill in the one box of the dialog on top."""
        box = self.page.locator("dialog[open] input").last
        box.fill(text)
        box.press("Enter")
        return self.settle()

    def sit(self, name):
        """Come to the computer as a pupil who is new here, or known."""
        if self.page.is_hidden("#pupils"):
            self.page.click("#who")
        known = self.page.locator(".names").get_by_text(name, exact=True)
        known.click() if known.count() else self.enter(name)
        self.see("#who", name)
        self.page.wait_for_selector("#pupils", state="detached")
        return self

    @property
    def marks(self):
        """Return the lines of the list of tasks that have a mark, by task."""
        return self.page.evaluate(MARKS)

    def download_file(self, name):
        self.page.click("#files")
        found = self.download(f"[aria-label='Download {name}']")
        self.keys("Escape")
        return found

    def download(self, selector="#save"):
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
