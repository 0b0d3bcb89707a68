// The pupils who have work in this browser.
import { MAX_NAME, cleanName, newId, sameName } from "./names.js";
import { tr } from "./translate.js";
import { FIRST } from "./upgrade.js";

export class Pupils {
  #store;

  constructor(store) {
    this.#store = store;
  }

  load() {
    return this.#store.load("pupil/");
  }

  /** Return each pupil's `id`, `name` and `ids`. */
  list() {
    const all = [...this.#store.under("pupil/")].map(([id, pupil]) => ({ ids: [], ...pupil, id }));
    return all.filter(({ partOf }) => !partOf).sort((a, b) => a.name.localeCompare(b.name));
  }

  name(id) {
    return this.list().find((pupil) => pupil.id === id)?.name;
  }

  /** Return the id of the pupil with this name, if there is one. */
  find(name) {
    return this.list().find((pupil) => sameName(pupil.name, name))?.id;
  }

  /** Return the id of the pupil who has had work with one of these ids. */
  owner(ids) {
    return this.list().find((pupil) => pupil.ids.some((each) => ids.includes(each)))?.id;
  }

  /** Return the id of the work that opens without a question: there is none once anyone has a name. */
  anonymous() {
    if (this.list().some(({ name }) => name)) return null;
    if (this.name(FIRST) === undefined) this.#put(FIRST, { name: "" });
    return this.list()[0].id;
  }

  #put(id, pupil) {
    this.#store.set([[`pupil/${id}`, pupil]]);
  }

  /** Return the `name` and the `ids` for a pupil's zip. */
  signature(id) {
    const { name, ids } = this.#store.get(`pupil/${id}`);
    if (!ids) this.sign(id, { name, ids: [newId()] });
    return this.#store.get(`pupil/${id}`);
  }

  sign(id, { name, ids }) {
    this.#put(id, { name, ids });
  }

  /** Return a typed name tidied up, or throw an error that says why it will not do. */
  tidy(typed) {
    const name = cleanName(typed);
    if (!name) throw new Error(tr("Type your name first."));
    if ([...name].length > MAX_NAME) throw new Error(tr("That name is too long. Use up to {most} letters.", { most: MAX_NAME }));
    return name;
  }

  /** Give a name to a pupil, or to a new one. A namesake gets a number. Return the id. */
  setName(wanted, id = newId()) {
    let name = wanted;
    for (let count = 2; (this.find(name) ?? id) !== id; count++) name = `${[...wanted].slice(0, MAX_NAME - 5).join("")} (${count})`;
    const old = this.#store.get(`pupil/${id}`);
    // With another name this may be another pupil, so their zips must ask again.
    this.#put(id, old && sameName(old.name, name) ? { ...old, name } : { name });
    return id;
  }

  /** Work that has been joined to another pupil's stays whole, out of sight, for Undo. */
  hide(id, partOf) {
    this.#put(id, { ...this.#store.get(`pupil/${id}`), partOf });
  }

  /** Give a pupil their old name again, and bring back the work that was joined to theirs. */
  part(id, name, from) {
    this.#put(id, { name });
    if (from) this.hide(from, undefined);
  }

  async remove(id) {
    for (const [other, { partOf }] of this.#store.under("pupil/")) if (partOf === id) await this.remove(other);
    const prefix = `work/${id}/`;
    await this.#store.load(prefix);
    const keys = [...this.#store.under(prefix).keys()].map((rest) => prefix + rest);
    this.#store.set([`pupil/${id}`, ...keys].map((key) => [key, undefined]));
  }
}
