// The page's end of the worker: give it jobs, and replace it if it hangs.
import { tr } from "./translate.js";

const PATIENCE = 1500; // Milliseconds for a running program to make way for a new job.

export class Python {
  #worker; // Null while one starts.
  #count = 0;
  #job = null; // The newest job, until it ends.
  #known = new Map(); // The pupil's files as this worker has them.
  #language; // What this worker has yet to be told.
  #watchdog;
  #listeners;
  #pupilFiles;

  /** `listeners` has a function for each type of message. */
  constructor(listeners, pupilFiles) {
    this.#listeners = listeners;
    this.#pupilFiles = pupilFiles;
    this.#start();
  }

  /** Start a job. The promise gives its last message, or null if another took over. */
  do(request) {
    this.#job?.resolve(null);
    return new Promise((resolve) => {
      this.#job = { request: { ...request, job: ++this.#count }, resolve, began: false };
      this.#sendJob();
    });
  }

  /** Pass on a click, a key or an answer. */
  send(message) {
    if (this.#job?.began) this.#worker?.postMessage({ ...message, at: Date.now() });
  }

  #start() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#known.clear();
    this.#language = { ...globalThis.turtleclubLanguage, catalog: globalThis.turtleclubWords?.python };
    clearTimeout(this.#watchdog);
    this.#listeners.starting();
    // launch.js offers this.
    globalThis.turtleclubWorker().then(
      (worker) => {
        this.#worker = worker;
        worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(JSON.parse(data));
        worker.onerror = (event) => worker === this.#worker && this.#crashed(event.message);
        this.#listeners.ready();
        this.#sendJob();
      },
      (error) => this.#listeners.failed(error.message),
    );
  }

  #sendJob() {
    if (!this.#job) return;
    const { request } = this.#job;
    if (!this.#worker) {
      if (request.type === "stop") this.#finish({}); // Nothing is running.
      return;
    }
    this.#worker.postMessage({ ...request, ...("code" in request && { files: this.#news() }), language: this.#language });
    this.#language = undefined;
    clearTimeout(this.#watchdog);
    // No program runs before a move, and a big zip takes its time to arrive.
    if (request.type === "move") return;
    this.#watchdog = setTimeout(() => {
      this.#start();
      this.#sendJob();
    }, PATIENCE);
  }

  /** Return the pupil's files that the worker does not have yet. */
  #news() {
    const files = this.#pupilFiles();
    const names = new Set([...this.#known.keys(), ...files.keys()]);
    const changed = [...names].filter((name) => files.get(name) !== this.#known.get(name));
    this.#known = files;
    return Object.fromEntries(changed.map((name) => [name, files.get(name) ?? null]));
  }

  #receive(message) {
    if (message.type === "crashed") {
      this.#crashed(message.reason);
    } else if (message.type === "files") {
      for (const [name, data] of Object.entries(message.files)) {
        if (data === null) this.#known.delete(name);
        else this.#known.set(name, data);
      }
      this.#listeners.files(message);
    } else if (message.type === "replay") {
      this.#listeners.replay(message); // Its job may be stuck, and replaced by now.
    } else if (message.job !== this.#job?.request.job) {
      // This is from a job that has been replaced.
    } else if (message.type === "began") {
      this.#job.began = true;
      clearTimeout(this.#watchdog);
    } else if (message.type === "ended") {
      this.#finish(message);
    } else {
      this.#listeners[message.type](message);
    }
  }

  #finish(message) {
    this.#job?.resolve(message);
    this.#job = null;
  }

  #crashed(reason) {
    console.warn(reason);
    const message =
      this.#job?.request.type === "check"
        ? tr("The checker crashed. That is its own fault, and says nothing about your program. Try again.")
        : tr("Python ended all of a sudden, so I am starting it again. " +
          "Does a function call itself for ever, or does a list grow for ever?");
    if (this.#job?.began || this.#job?.request.type === "move") this.#finish({ problem: { message, line: 0 } });
    this.#start();
  }
}
