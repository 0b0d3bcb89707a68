// Whose work is open: the name button, its dialog, and when a new sitting begins.
import { $, askText, button, choice, closer, confirmed, dialog, element, textForm } from "./dom.js";
import { Pupils } from "./pupils.js";
import { bookmark, sitting } from "./tab.js";

const AWAY = 20 * 60_000; // After so many milliseconds without a key or a click, someone else may sit here.
const NO_NAME = "Work with no name";
const NO_LOCK = "Names stop mix-ups. They are not a lock: there are no passwords, and anyone here can press your name.";

export class Who {
  id = null; // Of the pupil who is here. Null until we know.
  pupils;
  #work;
  #page;
  #seen = Date.now();

  /**
   * `page.show(id)` shows that pupil's work, or hides all work for null. If `page.insists`, there
   * is no going on without an answer. `page.openZip`, if there is one, lets the pupil pick a zip.
   */
  constructor(store, work, page) {
    this.pupils = new Pupils(store);
    this.#work = work;
    this.#page = page;
    store.addEventListener("change", ({ detail }) => {
      if (this.id && detail.includes(`pupil/${this.id}`)) this.name === undefined ? this.become(null) : this.#label();
    });
    addEventListener("pageshow", ({ persisted }) => persisted && store.refresh().then(() => this.start()));
    for (const name of ["pointerdown", "keydown", "wheel"]) {
      addEventListener(name, () => this.#isAway() || this.#touch(), { capture: true, passive: true });
    }
    document.addEventListener("visibilitychange", () => this.#isAway());
    setInterval(() => this.#isAway(), 10_000);
  }

  get name() {
    return this.pupils.name(this.id);
  }

  async start() {
    await this.pupils.load();
    const { id, seen } = sitting() ?? {};
    const goesOn = Date.now() - seen < AWAY && this.pupils.name(id);
    $("who").onclick = () => this.ask();
    $("who").hidden = false;
    await this.become(goesOn ? id : null);
  }

  /** Open a pupil's work. For null, that is the work with no name, or else a question. */
  async become(id) {
    this.id = id ?? this.pupils.anonymous();
    this.#touch();
    await this.#page.show(this.id);
    this.#label();
    $("pupils")?.close();
    if (!this.id && this.#page.insists) this.ask();
  }

  #touch() {
    sitting({ id: this.id, seen: (this.#seen = Date.now()) });
  }

  #isAway() {
    const away = this.name && Date.now() - this.#seen > AWAY;
    if (away) this.become(null);
    return away;
  }

  #label() {
    $("who").textContent = this.id ? this.name || "Add your name" : "Who is here?";
    $("who").title = this.name ? `This is the work of ${this.name}. Press to switch.` : "";
  }

  /** Return the pupil's name. If there is none yet, ask for it; Cancel gives nothing. */
  async needName() {
    return this.name || this.#rename("What is your name?");
  }

  async #rename(title) {
    const question = { title, label: "Your name", value: this.name, action: "OK" };
    const named = await askText(question, (typed) => this.pupils.setName(typed, this.id));
    this.#label();
    return named && this.name;
  }

  /** Open the work of a pupil by name, who may be new here. Return false if they think better of it. */
  async welcome(typed) {
    const known = this.pupils.find(typed);
    let id = known;
    if (!known && this.name === "") {
      const text = "The work that is open has no name on it.";
      const answer = this.#work.isEmpty ? "Yes" : await choice("Is this work yours?", text, "No", "Yes");
      if (!answer) return false;
      if (answer === "Yes") id = this.id;
    }
    await this.become(known ?? this.pupils.setName(typed, id));
    return true;
  }

  ask() {
    const listed = this.pupils.list().filter(({ id, name }) => name || id !== this.id);
    const names = listed.map(({ id, name }) => {
      const made = button(name || NO_NAME, () => this.become(id));
      if (id === this.id) made.setAttribute("aria-current", "true");
      return made;
    });
    const form = textForm(names.length ? "New here? Type your name" : "Your name", "", "Start", (typed) =>
      this.welcome(this.pupils.freeName(typed)),
    );
    const more = [
      this.#page.openZip && button("Open my zip", this.#page.openZip),
      this.name && button("Change my name", () => this.#rename("Change your name").then(() => this.ask())),
      this.id && (this.name || !this.#work.isEmpty) && button("Remove my work", () => this.#remove()),
    ];
    const mustAnswer = () => !this.id && this.#page.insists;
    const box = dialog(
      "pupils",
      "Who is here?",
      element("div", { className: "names" }, ...names),
      form,
      element("p", { className: "small" }, NO_LOCK),
      element("div", { className: "answers" }, ...more.filter(Boolean), mustAnswer() ? "" : closer("Close")),
    );
    // Return, pressed out of habit, must not open the first name in the list.
    form.querySelector("input").focus({ preventScroll: true });
    box.oncancel = () => setTimeout(() => mustAnswer() && !$("pupils")?.open && this.ask());
  }

  async #remove() {
    const { id, name } = this;
    const title = name ? `Remove the work of ${name}?` : "Remove the work with no name?";
    const unsaved = this.#work.get("unsaved") !== undefined;
    const text =
      "This takes all its code, ticks and files off this computer, for good. " +
      (unsaved ? "Some of it is in no zip yet. To keep it, press Save my work in the playground first." : "Your zip stays.");
    if (!(await confirmed(title, text, "Keep it", "Remove it"))) return;
    await this.#page.show(null);
    bookmark(null); // It may hold their code.
    await this.pupils.remove(id);
    await this.become(null);
  }
}
