// A pupil's way through the course: which code a task gets, what earns a tick, and where to go on.
import { fromText, toText } from "./base64.js";
import { isEmpty, isGiven, textOf, withFunction } from "./functions.js";
import { OWN, buildFile, builtGame, games, handedOut, isBuild, locate, ownAddress, stepsOf, typedGame, userOf, wholeFile } from "./places.js";

export class Progress {
  #work;

  constructor(work) {
    this.#work = work;
  }

  /** Return "done", "old tick", "handed out" or nothing: the report's words. */
  mark(game, task) {
    const tick = this.#work.get(`tick/${task.key}`);
    if (tick) return tick.files ? "done" : "old tick";
    const { text = "", given } = this.#work.code(task.file) ?? {};
    if (task.function ? isGiven(text, task, stepsOf(game)) : task.isStep && task.number <= given) return "handed out";
  }

  // Which file the exercises use.

  hasBuilt(game) {
    const [code, last] = [this.#work.code(buildFile(game)), stepsOf(game).at(-1)];
    if (!last) return false;
    // A starter takes exercises at any time.
    if (games[game].hasStarter) return this.#work.hasWork(buildFile(game));
    const passed = this.mark(game, last) === "done" || code?.given >= last.number;
    return passed && code?.step >= last.number;
  }

  /** Could the exercises go on in either of two files? A build from an earlier course may be half done. */
  hasChoice(game) {
    return this.hasBuilt(game) && (this.#work.hasWork(wholeFile(game)) || !isBuild(this.#work.code(buildFile(game)).text));
  }

  mustChoose(game) {
    return this.hasChoice(game) && !this.#work.get(`uses/${game}`);
  }

  choose(game, file) {
    this.#work.set(`uses/${game}`, file);
  }

  exerciseFile(game) {
    if (!this.hasBuilt(game)) return wholeFile(game);
    return this.#work.get(`uses/${game}`) ?? (this.hasChoice(game) ? wholeFile(game) : buildFile(game));
  }

  // Going to a place.

  /** Return the place for an address, with the file that this pupil uses there. */
  locate(address) {
    const here = locate(address);
    return here.shared ? { ...here, file: this.exerciseFile(here.game) } : here;
  }

  text(here) {
    return this.#work.code(here.file)?.text ?? here.start;
  }

  /** Would the pupil's own code skip a step, if it came along to this place? */
  isJump(here) {
    const { text, step = 0 } = this.#work.code(here.file) ?? {};
    return !here.task?.function && this.#work.hasWork(here.file) && here.step > step + 1 && text !== here.start;
  }

  remember(here) {
    const times = [...this.#work.under("place/").values()].map(({ time }) => time + 1);
    this.#work.set(`place/${here.game ?? OWN}`, { address: here.address, time: Math.max(Date.now(), ...times) });
  }

  /** Note the place. At a step, a pupil who has typed nothing gets its starting code. */
  arrive(here) {
    this.remember(here);
    if (!here.step) return;
    if (!this.#work.hasWork(here.file)) this.reset(here);
    else if (!this.isJump(here)) this.#reach(here.file, here.step);
  }

  #reach(file, step) {
    const code = this.#work.code(file);
    if (!(code.step >= step)) this.#work.set(`code/${file}`, { ...code, step });
  }

  /** Hand out the starting code. Return the earlier version that the old code became. */
  reset(here, why = "reset") {
    if (!builtGame(here.file)) return this.#work.replace(here.file, { text: here.start }, why);
    if (!typedGame(here.file)) {
      const { start, number } = here.step ? here.task : stepsOf(here.game)[0];
      return this.#work.replace(here.file, { text: start, step: number }, why);
    }
    // A pupil who has typed just this code has been handed nothing.
    if (this.#work.hasWork(here.file) && this.#work.code(here.file).text === here.start) return;
    const last = stepsOf(here.game).length;
    const reached = here.step ? { step: here.step, given: here.step - 1 } : { step: last, given: last };
    return this.#work.replace(here.file, { text: here.start, ...reached }, why);
  }

  /** Return the earlier steps whose functions are still empty. */
  skipped(here) {
    const before = stepsOf(here.game).slice(0, here.step - 1);
    return before.filter((step) => step.function !== here.task.function && isEmpty(this.text(here), step.function));
  }

  /** Put these functions in place of the pupil's. Return the earlier version that the old code became. */
  putFunctions(here, codes, why) {
    const text = codes.reduce(withFunction, this.text(here));
    return this.#work.replace(here.file, { text, step: this.#work.code(here.file)?.step }, why);
  }

  /** Put this step's function back as it was before the step. */
  resetFunction(here) {
    return this.putFunctions(here, [textOf(here.start, here.task.function)], "reset");
  }

  /** Return the address at which a file is worked on. */
  addressOf(file) {
    const { game, task } = userOf(file) ?? {};
    if (!game) return ownAddress(file);
    if (!builtGame(file)) return task ? `${game}/${task.name}` : game;
    return `${game}/step${Math.min(this.#work.code(file)?.step ?? 1, stepsOf(game).length)}`;
  }

  /** Return the address where the pupil last was, in one game or in any. */
  lastAddress(game) {
    const places = [...this.#work.under("place/")].filter(([name]) => !game || name === game);
    if (places.length) return places.sort(([, a], [, b]) => b.time - a.time)[0][1].address;
    // Release 1.0 kept no place.
    const among = Object.keys(games).filter((each) => !game || each === game);
    const files = among.reverse().flatMap((each) => [wholeFile(each), buildFile(each)]);
    const file = files.find((each) => this.#work.hasWork(each));
    return file && this.addressOf(file);
  }

  /** Note that the pupil has typed here, or earned a tick. */
  workedAt(here) {
    if (this.#work.get("worked") !== here.address) this.#work.set("worked", here.address);
  }

  /** Return the place to go on at: where the last work was done or, if that is ticked, the next that is not. */
  nextPlace() {
    const address = this.#work.get("worked") ?? this.lastAddress();
    let here = address && this.locate(address);
    while (here?.next && this.#work.get(`tick/${here.task.key}`)) here = this.locate(`${here.game}/${here.next.name}`);
    return here;
  }

  // Code that comes from a file. `opened` is what session.py says of it.

  /** Return the place where it belongs. `own` is its name if it is none of the games. */
  homeOf({ game, task, given }, own) {
    if (!game) return locate(ownAddress(own));
    const here = locate(`${game}/${task}`);
    // A catch-up file is for doing the step after its own.
    const next = stepsOf(game)[given];
    return given && here.step === given && next ? locate(`${game}/${next.name}`) : here;
  }

  /** Put it there. Return the earlier version that the old code became. */
  open(here, { text, given }) {
    const old = this.#work.code(here.file);
    // A file cannot say what was handed out, so it is taken for a later state of the code here.
    const inherited = this.#work.hasWork(here.file) || old?.text === text ? (old.given ?? 0) : 0;
    const reached = here.step && { step: here.step, given: given || Math.min(inherited, here.step) };
    return this.#work.together(() => {
      if (here.shared) this.choose(here.game, this.hasBuilt(here.game) ? here.file : undefined);
      return this.#work.replace(here.file, { text, ...reached }, "file");
    });
  }

  // Checking.

  /** Return all that a check is about to see. The pupil can type on while it runs. */
  attempt(here) {
    const given = this.#work.code(here.file)?.given ?? 0;
    return { id: this.#work.id, here, text: this.text(here), given, handedOut: handedOut(here.file, given), files: this.#work.neighbors() };
  }

  /** Store the ticks that Python says were `earned`. Return the outcomes to show, each with its `task`, and `handedOut`. */
  record({ id, here, text, given, files }, { verdict: { outcomes, used }, earned }) {
    const kept = new Map([...files].filter(([name]) => used.includes(name))).set(here.file, fromText(text));
    this.#work.together(() => {
      for (const task of id === this.#work.id ? earned : []) {
        if (!this.#work.tick(task)?.files) this.#work.putTick(task, { script: here.file, files: kept, given });
        this.workedAt(here);
        if (here.step && this.#work.code(here.file)) this.#reach(here.file, here.step);
      }
    });
    return outcomes
      .map((outcome) => ({ ...outcome, done: outcome.status === "done", task: here.tasks.find((task) => task.name === outcome.name) }))
      .filter(({ task, done }) => task && (here.task || task.shared || (done && !task.isStep)))
      .map((outcome) => ({ ...outcome, handedOut: outcome.done && !earned.includes(outcome.task.key) }));
  }

  /** Return the different versions of a file that earned ticks, each with its last `task`. */
  passedVersions({ file, game, tasks }) {
    const versions = new Map();
    for (const task of tasks) {
      const { script, files, given } = this.#work.tick(task.key) ?? {};
      const text = script === file && toText(files.get(script));
      const reached = builtGame(file) && { step: task.isStep ? task.number : stepsOf(game).length, given };
      if (text) versions.set(text, { file, task, code: { text, ...reached } });
    }
    return [...versions.values()].reverse();
  }
}
