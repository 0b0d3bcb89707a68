// Whose work is open: the name button, its dialog, and when a sitting begins and ends.
import { $, askText, button, closer, confirmed, dialog, element, textForm } from "./dom.js";
import { newId } from "./names.js";
import { Pupils } from "./pupils.js";
import { isYours } from "./showing.js";
import { bookmark, sitting } from "./tab.js";
import { joined, tr } from "./translate.js";
import { Work } from "./work.js";

const AWAY = 20 * 60_000; // After so many milliseconds without a key or a click, someone else may sit here.
const SEAT = "seat"; // The stored key that says who last sat down, in any tab.
const NO_NAME = tr("Work with no name");
const NO_LOCK = tr("Names stop mix-ups. They are not a lock: there are no passwords, and anyone here can press your name.");

export class Who {
  id = null; // Of the pupil who is here. Null until we know.
  pupils;
  #store;
  #work;
  #page;
  #seen = Date.now();

  /**
   * `page.show(id)` shows that pupil's work, or hides all work for null. If `page.insists`, there is no going on
   * without an answer. The playground also has `page.actions()` for the dialog, and `page.join(id)`.
   */
  constructor(store, work, page) {
    this.pupils = new Pupils(store);
    this.#store = store;
    this.#work = work;
    this.#page = page;
    store.addEventListener("change", ({ detail }) => this.#follow(detail));
    addEventListener("pageshow", ({ persisted }) => persisted && store.refresh().then(() => this.start()));
    for (const name of ["pointerdown", "keydown", "wheel"]) {
      addEventListener(name, () => this.#isAway() || this.#touch(), { capture: true, passive: true });
    }
    // A tab in the background may be frozen, and hear nothing.
    document.addEventListener("visibilitychange", () => this.#isAway() || document.hidden || store.refresh());
    setInterval(() => this.#isAway(), 10_000);
  }

  get name() {
    return this.pupils.name(this.id);
  }

  async start() {
    await Promise.all([this.pupils.load(), this.#store.load(SEAT)]);
    const { id, seen } = sitting() ?? {};
    const goesOn = Date.now() - seen < AWAY && this.pupils.name(id) && (this.#store.get(SEAT) ?? { id }).id === id;
    $("who").onclick = () => this.ask();
    $("leave").onclick = () => this.sit(null);
    $("who").hidden = false;
    await this.#become(goesOn ? id : null);
  }

  /** Do as another tab has done. */
  async #follow(keys) {
    if ($("who").hidden) return;
    const seat = keys.includes(SEAT) && this.#store.get(SEAT);
    if (seat && seat.id !== this.id) {
      await this.#page.show(null);
      await this.pupils.load();
      await this.#become(this.pupils.name(seat.id) === undefined ? null : seat.id);
    } else if (this.id && keys.includes(`pupil/${this.id}`)) {
      await (this.name === undefined ? this.#become(null) : this.label());
    }
  }

  /** Open a pupil's work in all tabs. Null ends the sitting. */
  sit(id) {
    this.#store.set([[SEAT, { id, turn: newId() }]]);
    return this.#become(id);
  }

  /** Open a pupil's work in this tab. For null, that is the work with no name, or else a question. */
  async #become(id) {
    this.id = id ?? this.pupils.anonymous();
    this.#touch();
    await this.#page.show(this.id);
    this.label();
    $("pupils")?.close();
    if (!this.id && this.#page.insists) this.ask();
  }

  #touch() {
    sitting({ id: this.id, seen: (this.#seen = Date.now()) });
  }

  #isAway() {
    const away = this.name && Date.now() - this.#seen > AWAY;
    if (away) this.#become(null);
    return away;
  }

  label() {
    $("who").textContent = this.id ? this.name || tr("Add your name") : tr("Who is here?");
    $("who").title = this.name ? tr("This is the work of {name}. Press to switch.", { name: this.name }) : "";
    $("leave").hidden = !this.name;
  }

  async workOf(id) {
    const work = new Work(this.#store);
    await work.open(id);
    return work;
  }

  /** Return the pupil's name. If there is none yet, ask for it; Cancel gives nothing. */
  async needName() {
    return this.name || this.#askName(tr("What is your name?"));
  }

  async #askName(title) {
    const question = { title, label: tr("Your name"), value: this.name, action: tr("OK") };
    return (await askText(question, (typed) => this.#claim(this.pupils.tidy(typed)))) && this.name;
  }

  /** Return the `id` and the `work` of another pupil with this name. One with no work makes way. */
  async #namesake(name) {
    const id = this.pupils.find(name);
    if (!id || id === this.id) return;
    const work = await this.workOf(id);
    if (!work.isEmpty) return { id, work };
    await this.pupils.remove(id);
  }

  /** Put a name on the open work. If that name has work too, the two may be joined. */
  async #claim(name) {
    const [other, before] = [await this.#namesake(name), this.name];
    if (!other) {
      this.pupils.setName(name, this.id);
      await this.sit(this.id);
      return true;
    }
    const taken = tr("{name} has work here already. If that is someone else, add your last name.", { name });
    if (!this.#page.join) throw new Error(joined(taken, tr("If it is you, go to the playground to join the two.")));
    const works = [[this.pupils.name(other.id), other.work], [before, this.#work]].filter(([, work]) => !work.isEmpty);
    if (!(await isYours(tr("If all of it is yours, I join it."), works))) throw new Error(taken);
    await this.#page.join(other.id);
    return true;
  }

  /** Start a sitting for a name that was typed. */
  async #welcome(name) {
    const known = this.pupils.find(name);
    const isTaken = known && !(await this.workOf(known)).isEmpty;
    if (this.name === "" && (isTaken ? !this.#work.isEmpty : await this.#mayClaim())) {
      await this.#claim(name);
      if (!isTaken && !this.#work.isEmpty) this.#work.set("undo", { name: "" });
      return;
    }
    if (isTaken) throw new Error(tr("{name} has work here already. If that is you, press your name. If not, add your last name.", { name }));
    await this.sit(known ?? this.pupils.setName(name));
  }

  async #mayClaim() {
    const answer = this.#work.isEmpty || (await isYours(tr("It was here before you gave your name."), [["", this.#work]]));
    if (answer === undefined) throw new Error("");
    return answer;
  }

  ask() {
    const listed = this.pupils.list().filter(({ id, name }) => name || id !== this.id);
    const names = listed.map(({ id, name }) => {
      const made = button(name || NO_NAME, () => this.sit(id));
      if (id === this.id) made.setAttribute("aria-current", "true");
      return made;
    });
    const form = textForm(names.length ? tr("New here? Type your name") : tr("Your name"), "", tr("Start"), (typed) =>
      this.#welcome(this.pupils.tidy(typed)),
    );
    const more = [
      ...(this.#page.actions?.() ?? []),
      this.name && button(tr("Change my name"), () => this.#askName(tr("Change your name")).then((done) => done || this.ask())),
      this.id && (this.name || !this.#work.isEmpty) && button(tr("Remove my work"), () => this.#remove()),
    ];
    const mustAnswer = () => !this.id && this.#page.insists;
    const box = dialog(
      "pupils",
      tr("Who is here?"),
      element("div", { className: "names" }, ...names),
      form,
      element("p", { className: "small" }, NO_LOCK),
      element("div", { className: "answers" }, ...more.filter(Boolean), mustAnswer() ? "" : closer(tr("Close"))),
    );
    // Return, pressed out of habit, must not open the first name in the list.
    form.querySelector("input").focus({ preventScroll: true });
    box.oncancel = () => setTimeout(() => mustAnswer() && !$("pupils")?.open && this.ask());
  }

  async #remove() {
    const { id, name } = this;
    const title = name ? tr("Remove the work of {name}?", { name }) : tr("Remove the work with no name?");
    const unsaved = this.#work.get("unsaved") !== undefined;
    const text = joined(
      tr("This takes all its code, ticks and files off this computer, for good."),
      unsaved ? tr("Some of it is in no zip yet. To keep it, press Save my work in the playground first.") : tr("Your zip stays."),
    );
    if (!(await confirmed(title, text, tr("Keep it"), tr("Remove it")))) return;
    await this.#page.show(null);
    bookmark(null); // It may hold their code.
    await this.pupils.remove(id);
    await this.sit(null);
  }
}
