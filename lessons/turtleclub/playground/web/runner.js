// Run, stop and check the code in the editor, and show how that is going.
import { keepOffline } from "./ahead.js";
import { encode } from "./base64.js";
import { Controls } from "./controls.js";
import { $ } from "./dom.js";
import { UNCHECKED } from "./output.js";
import { Python } from "./python.js";
import { showReplay } from "./replay.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { tr } from "./translate.js";

const CHECK_SECONDS = 120; // A last guard. The checker itself counts work, and reads no clock.
const LATE = Symbol("late");
const TOO_LONG = tr("It took too long, twice. The computer may be busy, so try again.");
const MAX_CODE = 200_001; // One byte more than the checker reads, so that it refuses.
const PLAYING = tr("I am playing your game…");
const NO_REPLAY = tr("I have no recording of that run. Run it again, or press Check.");
const NO_PYTHON = tr("Python did not start. Reload the page. If that does not help, try a newer browser.");
const STATES = {
  idle: "",
  starting: tr("Starting…"),
  running: tr("Running"),
  checking: tr("Checking…"),
  replaying: tr("Making the replay…"),
  sharing: tr("Making the zip…"),
  stopping: tr("Stopping…"),
  stopped: tr("Stopped"),
};

export class Runner {
  #python;
  #screen = new Screen($("screen"));
  #controls = new Controls($("game"), $("screen"), (event) => this.#python.send(event));
  #speaker = new Speaker();
  #output;
  #started; // A promise that is kept once Python runs.
  #failed = false; // Did Python not start?
  #abandon; // Ends the job that waits for it.
  #last = null; // What Replay is about: a check's `request`, or a run, with its `page` if that is here.

  constructor(output, work) {
    this.#output = output;
    let started;
    this.#started = new Promise((resolve) => (started = resolve));
    const listeners = {
      starting: () => ($("loading").hidden = false),
      ready: () => {
        $("loading").hidden = true;
        started();
        setTimeout(keepOffline, 2000, location.href); // The first picture goes first.
      },
      failed: (reason) => {
        $("loading").classList.add("slow");
        $("progress").hidden = $("loading-text").hidden = true;
        $("loading").append(`${NO_PYTHON} (${reason})`);
        this.#failed = true;
        this.#abandon?.({ problem: { message: NO_PYTHON } });
      },
      frame: (frame) => this.#draw(frame),
      print: ({ text }) => {
        this.#begun();
        output.print(text);
      },
      replay: ({ page }) => this.#last && (this.#last.spare = page),
      sound: (sound) => this.#speaker.play(sound),
      note: ({ text }) => output.note(text),
      busy: ({ text }) => output.status(text),
      files: ({ files }) => Object.entries(files).forEach(([name, data]) => work.putFile(name, data)),
      ask: (question) => {
        this.#begun();
        output.ask(question, (text) => this.#python.send({ type: "answer", text }));
      },
    };
    this.#python = new Python(listeners, () => work.neighbors());
  }

  get #state() {
    return document.body.dataset.state;
  }

  set #state(state) {
    document.body.dataset.state = state;
    $("state").textContent = STATES[state];
    $("stop").ariaDisabled = String(state === "idle" || state === "stopped");
    if (state !== "running") {
      this.#controls.listen(null);
      this.#output.endQuestion();
      this.#output.status(state === "checking" ? PLAYING : "");
    }
  }

  set #replayed(last) {
    this.#last = last;
    $("replay").ariaDisabled = String(!last);
  }

  async run(here, code) {
    this.#replayed = {};
    this.#output.clear();
    this.#screen.clearSoon();
    $("game").focus({ preventScroll: true });
    const ended = this.#do("starting", this.#request("run", here, code));
    $("play").scrollIntoView({ block: "nearest" });
    const end = await ended;
    if (end && this.#screen.stale) this.#blank();
    if (end?.problem) this.#output.problem(end.problem, this.#failed ? "" : tr("Your program stopped"));
  }

  async stop() {
    if (this.#state === "idle" || this.#state === "stopped") return;
    const end = await this.#do("stopping", { type: "stop" });
    if (end?.problem) this.#output.problem(end.problem, tr("Your program stopped"));
  }

  /** Return the `verdict` and the ticks `earned`, if the check gets that far. */
  async check({ here, text, handedOut }) {
    if (this.#state === "checking") return;
    this.#output.clear();
    const request = { ...this.#request("check", here, text), handedOut };
    this.#replayed = { request };
    let end = await this.#inTime(request);
    // The computer may have slept, or been busy.
    if (end === LATE) end = await this.#inTime(request);
    if (end === LATE) {
      this.#output.problem({ message: TOO_LONG }, UNCHECKED);
      this.stop();
      return;
    }
    if (end?.problem) this.#output.problem(end.problem, tr("I cannot check this"));
    return end;
  }

  /** Show the last run or check, line by line. A running game ends. */
  async replay() {
    const last = this.#last;
    if (!last || ["checking", "replaying"].includes(this.#state)) return;
    if (!last.page) {
      const end = await this.#do("replaying", { ...last.request, type: "replay" });
      if (!end || last !== this.#last) return;
      last.page = end.page || last.spare;
      if (!last.page) return this.#output.note(end.problem?.message ?? NO_REPLAY);
    }
    showReplay(last.page);
  }

  /** Return a `zip` to take home, and the `files` that the game needs. */
  share(here, code) {
    if (!this.#last?.request && !this.#last?.page) this.#replayed = null; // This ends the run.
    return this.#do("sharing", this.#request("share", here, code));
  }

  async #inTime(request) {
    const checked = this.#do("checking", request);
    await Promise.race([this.#started, checked]); // A slow download does not count.
    let alarm;
    const late = new Promise((resolve) => (alarm = setTimeout(resolve, CHECK_SECONDS * 1000, LATE)));
    return Promise.race([checked, late]).finally(() => clearTimeout(alarm));
  }

  /** Return the `text` of a file, read as Python would read it, with what session.py says of it. */
  async read(file) {
    const data = await encode(file.slice(0, MAX_CODE));
    const end = await this.#do("stopping", { type: "read", name: file.name, data });
    if (end?.problem) throw new Error(end.problem.message);
    return end;
  }

  /** Return the answer of moving.py. */
  async move(request) {
    await this.#do("stopping", { type: "stop", quiet: true });
    const end = await this.#do("stopping", { type: "move", request });
    if (!end?.answer) throw new Error(end?.problem?.message ?? tr("Something else came first. Try again."));
    return end.answer;
  }

  /** Put away all that belongs to the last file. The promise is kept once its program has ended. */
  reset() {
    this.#state = "idle";
    this.#replayed = null;
    this.#speaker.hush();
    this.#blank();
    return this.#python.do({ type: "stop", quiet: true });
  }

  #request(type, here, code) {
    return { type, code, name: here.file, game: here.game, task: here.task?.name ?? null };
  }

  async #do(state, request) {
    this.#state = state;
    this.#speaker.hush();
    const end = await new Promise((resolve) => {
      this.#abandon = resolve;
      if (this.#failed) resolve({ problem: { message: NO_PYTHON } });
      else this.#python.do(request).then(resolve);
    });
    if (end) this.#state = "stopped";
    return end;
  }

  #begun() {
    if (this.#state === "starting") this.#state = "running";
  }

  #draw(frame) {
    this.#begun();
    this.#screen.draw(frame);
    if (!frame.window) return;
    $("title").textContent = frame.window.title;
    $("game").classList.add("drawn");
    if (this.#state === "running") this.#controls.listen(frame.window);
  }

  #blank() {
    this.#screen.clear();
    $("title").textContent = tr("Game");
    $("game").classList.remove("drawn");
  }
}
