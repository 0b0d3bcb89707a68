// Join the editor to the pupil's work: what it shows, when its code is replaced, and what is said of that.
import { $, button, choice, confirmed, element } from "./dom.js";
import { Editor } from "./editor.js";
import { buildFile, isBuild, stepsOf, wholeFile } from "./places.js";
import { joined, tr } from "./translate.js";

const KEPT = tr("I keep your code under Earlier, so you can bring it back.");

/** Show a line above the code. Each action is the text of a button, and what it does. */
export function notice(text = "", ...actions) {
  const buttons = actions.filter(Boolean).map(([label, action]) => button(label, action));
  const close = button("×", () => notice(), tr("Close this note"));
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
    work.addEventListener("clash", () => notice(tr("You changed this code in another tab too. That code is under Earlier.")));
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
    const moved = before && before !== here.file && tr("You are now in {file}.", { file: here.file });
    const kept = moved && this.#work.hasWork(before) && tr("Your {before} is kept.", { before });
    const [advice, ...actions] = (here.step ? this.#stepAdvice() : here.shared && this.#exerciseAdvice(before)) || [];
    notice(joined(moved, kept, advice), ...actions);
  }

  #functionAdvice() {
    const { here } = this;
    if (!isBuild(this.editor.text)) {
      return [tr("These steps need the starter, which has a BUILDING line. This code has none."), [tr("Get the starter"), () => this.#handOut()]];
    }
    if (this.#progress.mark(here.game, here.task) === "handed out") {
      return [tr("This step came with your code."), [tr("Write it myself"), () => this.#resetFunction()]];
    }
    const skipped = this.#progress.skipped(here);
    const names = [...new Set(skipped.map((step) => step.function))].join(", ");
    if (names) return [tr("These come first, and are still empty: {names}.", { names }), [tr("Give me those"), () => this.takeHelp(skipped.map((step) => step.given))]];
    return here.step > 1 && !this.#work.hasWork(here.file) && [tr("This code is handed out. It is ready for step {step}.", { step: here.step })];
  }

  #resetFunction() {
    this.tell(tr("{name} is ready for you to write.", { name: this.here.task.function }), this.#progress.resetFunction(this.here));
    this.editor.openAt(this.here.task.function);
  }

  /** Put whole functions from the lesson in place of the pupil's. */
  takeHelp(codes) {
    this.tell(tr("It is in your file."), this.#progress.putFunctions(this.here, codes, "help"));
    this.editor.openAt(this.here.task.function);
  }

  #stepAdvice() {
    if (this.here.task.function) return this.#functionAdvice();
    const { game, step, file, task } = this.here;
    const mark = (each) => this.#progress.mark(game, each);
    const ready = [tr("Get the code for step {step}", { step }), () => this.#handOut()];
    if (!this.#work.hasWork(file)) return step > 1 && [tr("This code is handed out. It is ready for step {step}.", { step })];
    if (mark(task) === "handed out") return [tr("This step came with your code."), [tr("Type it myself"), () => this.reset()]];
    const before = stepsOf(game)[step - 2];
    return before && !mark(before) && !mark(task) && [tr("This is your own code. Step {step} has no tick yet.", { step: step - 1 }), ready];
  }

  #exerciseAdvice(before) {
    const { game } = this.here;
    if (before !== buildFile(game) || !this.#work.hasWork(before) || this.#progress.hasBuilt(game)) return;
    return [tr("To do the exercises in your own file, get the tick for step {n} first.", { n: stepsOf(game).length })];
  }

  /** Ask what has to be asked on coming to a place. Return true if the place has another file now. */
  async settle() {
    const { here } = this;
    if (here.shared && this.#progress.mustChoose(here.game)) return this.chooseFile();
    if (!this.#progress.isJump(here)) return;
    const from = this.#work.code(here.file).step;
    const text = joined(tr("Your code is from step {from}. I can give you code that is ready for step {step}.", { from, step: here.step }), KEPT);
    const sure = await confirmed(tr("Jump to step {step}?", { step: here.step }), text, tr("Keep my code"), tr("Replace my code"));
    if (sure && this.here === here) this.#handOut();
  }

  async chooseFile() {
    const { here } = this;
    const [built, whole] = [buildFile(here.game), wholeFile(here.game)];
    const text = tr("{built} is your own build, and {whole} is the finished game. Both are kept, and you can swap later.", { built, whole });
    const file = await choice(tr("Which file do you want for the exercises?"), text, built, whole);
    if (this.here !== here) return;
    this.#progress.choose(here.game, file || here.file);
    return true;
  }

  async reset() {
    const { here } = this;
    if (here.task?.function && isBuild(this.editor.text)) {
      const text = joined(tr("This takes your code out of {function}. The rest of your file stays.", { function: here.task.function }), KEPT);
      if ((await confirmed(tr("Start this step again?"), text, tr("Keep my code"), tr("Reset"))) && this.here === here) this.#resetFunction();
      return;
    }
    const whole = here.shared
      ? tr("This takes away all your changes to {file}, in all the exercises that use this file.", { file: here.file })
      : tr("This takes away all your changes to {file}.", { file: here.file });
    const text = here.step ? tr("This replaces your code with code that is ready for step {step}.", { step: here.step }) : whole;
    const sure = await confirmed(tr("Start again?"), joined(text, KEPT), tr("Keep my code"), tr("Reset"));
    if (sure && this.here === here) this.#handOut("reset");
  }

  #handOut(why = "jump") {
    const { step } = this.here;
    this.tell(step ? tr("This code is ready for step {step}.", { step }) : tr("This is the starting code."), this.#progress.reset(this.here, why));
    this.editor.openAt(this.here.task?.function);
  }

  /** Say that the code has been replaced. `old` is the earlier version that it became, if any. */
  tell(text, old) {
    notice(joined(text, old && tr("I kept your old code.")), old && [tr("Bring it back"), () => this.bringBack(old)]);
  }

  bringBack(version) {
    const old = this.#work.bringBack(version);
    const back = version.code ? tr("Your earlier code is back.") : tr("Your earlier {file} is back.", { file: version.file });
    notice(joined(back, old && tr("The other one is under Earlier.")));
  }

  /** Ask before a file's code takes the place of the pupil's. */
  async mayOpen(name, text, { file }) {
    if (!this.#work.hasWork(file) || this.#work.code(file).text === text) return true;
    return confirmed(tr("Open {name}?", { name }), joined(tr("Its code will replace your code in {file}.", { file }), KEPT), tr("Keep my code"), tr("Replace my code"));
  }
}
