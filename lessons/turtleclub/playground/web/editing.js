// Join the editor to the pupil's work: what it shows, when its code is replaced, and what is said of that.
import { $, button, choice, confirmed, element } from "./dom.js";
import { Editor } from "./editor.js";
import { buildFile, isBuild, stepsOf, wholeFile } from "./places.js";

const KEPT = "I keep your code under Earlier, so you can bring it back.";

/** Show a line above the code. Each action is the text of a button, and what it does. */
export function notice(text = "", ...actions) {
  const buttons = actions.filter(Boolean).map(([label, action]) => button(label, action));
  const close = button("×", () => notice(), "Close this note");
  if ($("notice").contains(document.activeElement)) $("earlier").focus({ preventScroll: true });
  $("notice").replaceChildren(...(text ? [element("p", {}, text, " ", ...buttons), close] : []));
}

/** A note that offers nothing has been read by now, and the code needs the room. */
export function retireNotice() {
  if (!$("notice").querySelector("p button")) notice();
}

export class Editing {
  here = null; // The open place.
  #work;
  #progress;
  #given; // How many steps were handed out with the text in the editor.

  constructor(work, progress) {
    this.#work = work;
    this.#progress = progress;
    this.editor = new Editor($("editor"), (text) => {
      if (!this.here) return;
      work.edit(this.here.file, text);
      progress.workedAt(this.here);
    });
    work.addEventListener("change", ({ detail }) => detail.includes(`code/${this.here?.file}`) && this.#follow());
    work.addEventListener("clash", () => notice("You changed this code in another tab too. That code is under Earlier."));
  }

  /** Undo knows only the text, so it must not lead to code that came with other steps. */
  #follow(afresh = false) {
    const [text, given] = [this.#progress.text(this.here), this.#work.code(this.here.file)?.given ?? 0];
    if (afresh || (given !== this.#given && text !== this.editor.text)) this.editor.load(text);
    else if (text !== this.editor.text) this.editor.replace(text);
    this.#given = given;
  }

  close() {
    this.here = null;
    this.editor.load("");
    notice();
  }

  /** Show the code for a place. */
  show(here) {
    const before = this.here?.file;
    this.here = here;
    this.#progress.arrive(here);
    this.#follow(here.file !== before);
    this.editor.openAt(here.task?.function);
    $("file-name").textContent = here.file;
    $("other-file").hidden = !(here.shared && this.#progress.hasChoice(here.game));
    const moved = before && before !== here.file && `You are now in ${here.file}.`;
    const kept = moved && this.#work.hasWork(before) && `Your ${before} is kept.`;
    const [advice, ...actions] = (here.step ? this.#stepAdvice() : here.shared && this.#exerciseAdvice(before)) || [];
    notice([moved, kept, advice].filter(Boolean).join(" "), ...actions);
  }

  #functionAdvice() {
    const { here } = this;
    if (!isBuild(this.editor.text)) {
      return ["These steps need the starter, which has a BUILDING line. This code has none.", ["Get the starter", () => this.#handOut()]];
    }
    if (this.#progress.mark(here.game, here.task) === "handed out") {
      return ["This step came with your code.", ["Write it myself", () => this.#resetFunction()]];
    }
    const skipped = this.#progress.skipped(here);
    const names = [...new Set(skipped.map((step) => step.function))].join(", ");
    if (names) return [`These come first, and are still empty: ${names}.`, ["Give me those", () => this.takeHelp(skipped.map((step) => step.given))]];
    return here.step > 1 && !this.#work.hasWork(here.file) && [`This code is handed out. It is ready for step ${here.step}.`];
  }

  #resetFunction() {
    this.tell(`${this.here.task.function} is ready for you to write.`, this.#progress.resetFunction(this.here));
    this.editor.openAt(this.here.task.function);
  }

  /** Put whole functions from the lesson in place of the pupil's. */
  takeHelp(codes) {
    this.tell("It is in your file.", this.#progress.putFunctions(this.here, codes, "help"));
    this.editor.openAt(this.here.task.function);
  }

  #stepAdvice() {
    if (this.here.task.function) return this.#functionAdvice();
    const { game, step, file, task } = this.here;
    const mark = (each) => this.#progress.mark(game, each);
    const ready = [`Get the code for step ${step}`, () => this.#handOut()];
    if (!this.#work.hasWork(file)) return step > 1 && [`This code is handed out. It is ready for step ${step}.`];
    if (mark(task) === "handed out") return ["This step came with your code.", ["Type it myself", () => this.reset()]];
    const before = stepsOf(game)[step - 2];
    return before && !mark(before) && !mark(task) && [`This is your own code. Step ${step - 1} has no tick yet.`, ready];
  }

  #exerciseAdvice(before) {
    const { game } = this.here;
    if (before !== buildFile(game) || !this.#work.hasWork(before) || this.#progress.hasBuilt(game)) return;
    return [`To do the exercises in your own file, get the tick for step ${stepsOf(game).length} first.`];
  }

  /** Ask what has to be asked on coming to a place. Return true if the place has another file now. */
  async settle() {
    const { here } = this;
    if (here.shared && this.#progress.mustChoose(here.game)) return this.chooseFile();
    if (!this.#progress.isJump(here)) return;
    const from = this.#work.code(here.file).step;
    const text = `Your code is from step ${from}. I can give you code that is ready for step ${here.step}. ${KEPT}`;
    const sure = await confirmed(`Jump to step ${here.step}?`, text, "Keep my code", "Replace my code");
    if (sure && this.here === here) this.#handOut();
  }

  async chooseFile() {
    const { here } = this;
    const [built, whole] = [buildFile(here.game), wholeFile(here.game)];
    const text = `${built} is your own build, and ${whole} is the finished game. Both are kept, and you can swap later.`;
    const file = await choice("Which file do you want for the exercises?", text, built, whole);
    if (this.here !== here) return;
    this.#progress.choose(here.game, file || here.file);
    return true;
  }

  async reset() {
    const { here } = this;
    if (here.task?.function && isBuild(this.editor.text)) {
      const text = `This takes your code out of ${here.task.function}. The rest of your file stays. ${KEPT}`;
      if ((await confirmed("Start this step again?", text, "Keep my code", "Reset")) && this.here === here) this.#resetFunction();
      return;
    }
    const shared = here.shared ? ", in all the exercises that use this file" : "";
    const text = here.step
      ? `This replaces your code with code that is ready for step ${here.step}.`
      : `This takes away all your changes to ${here.file}${shared}.`;
    const sure = await confirmed("Start again?", `${text} ${KEPT}`, "Keep my code", "Reset");
    if (sure && this.here === here) this.#handOut("reset");
  }

  #handOut(why = "jump") {
    const { step } = this.here;
    this.tell(step ? `This code is ready for step ${step}.` : "This is the starting code.", this.#progress.reset(this.here, why));
    this.editor.openAt(this.here.task?.function);
  }

  /** Say that the code has been replaced. `old` is the earlier version that it became, if any. */
  tell(text, old) {
    notice(old ? `${text} I kept your old code.` : text, old && ["Bring it back", () => this.bringBack(old)]);
  }

  bringBack(version) {
    const old = this.#work.bringBack(version);
    notice(`Your earlier ${version.code ? "code" : version.file} is back.${old ? " The other one is under Earlier." : ""}`);
  }

  /** Ask before a file's code takes the place of the pupil's. */
  async mayOpen(name, text, { file }) {
    if (!this.#work.hasWork(file) || this.#work.code(file).text === text) return true;
    return confirmed(`Open ${name}?`, `Its code will replace your code in ${file}. ${KEPT}`, "Keep my code", "Replace my code");
  }
}
