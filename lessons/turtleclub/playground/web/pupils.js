// The pupils who have work in this browser.
import { MAX_NAME, cleanName, newId, sameName } from "./names.js";
import { FIRST } from "./upgrade.js";

export class Pupils {
  #store;

  constructor(store) {
    this.#store = store;
  }

  load() {
    return this.#store.load("pupil/");
  }

  /** Return each pupil's `id` and `name`. At most one has an empty name. */
  list() {
    const all = [...this.#store.under("pupil/")].map(([id, { name }]) => ({ id, name }));
    return all.sort((a, b) => a.name.localeCompare(b.name));
  }

  name(id) {
    return this.#store.get(`pupil/${id}`)?.name;
  }

  /** Return the id of the pupil with this name, if there is one. */
  find(name) {
    return this.list().find((pupil) => sameName(pupil.name, name))?.id;
  }

  /** Return the id of the work that opens without a question: there is none once anyone has a name. */
  anonymous() {
    if (this.list().some(({ name }) => name)) return null;
    this.#store.set([[`pupil/${FIRST}`, { name: "" }]]);
    return FIRST;
  }

  /** Return a typed name tidied up, or throw an error that says why this pupil cannot have it. */
  freeName(typed, id) {
    const name = cleanName(typed);
    if (!name) throw new Error("Type your name first.");
    if ([...name].length > MAX_NAME) throw new Error(`That name is too long. Use up to ${MAX_NAME} letters.`);
    if ((this.find(name) ?? id) !== id) {
      throw new Error(`${name} has work here already. If that is someone else, add your last name.`);
    }
    return name;
  }

  /** Give a name to a pupil, or to a new one. Return the id. */
  setName(typed, id = newId()) {
    this.#store.set([[`pupil/${id}`, { name: this.freeName(typed, id) }]]);
    return id;
  }

  async remove(id) {
    const prefix = `work/${id}/`;
    await this.#store.load(prefix);
    const keys = [...this.#store.under(prefix).keys()].map((rest) => prefix + rest);
    this.#store.set([`pupil/${id}`, ...keys].map((key) => [key, undefined]));
  }
}
