// Join other work to the work that is here, and undo that. Python decides; nothing here touches the page.
import { pack, takePlace, unpack, valueOf } from "./packing.js";
import { tr } from "./translate.js";

export class Moving {
  #work;
  #pupils;
  #python;

  /** `python(request)` gives the answer of playground/moving.py. */
  constructor(work, pupils, python) {
    this.#work = work;
    this.#pupils = pupils;
    this.#python = python;
  }

  #pack() {
    return pack(this.#work, this.#pupils.signature(this.#work.id));
  }

  /** Take in a `zip`, a `folder` of files by path, or a packed `work`, for join(). Return its `name` and `ids`. */
  read(source) {
    return this.#python({ verb: "read", ...source });
  }

  /** Ask Python about the work as it is now, and again if that has changed meanwhile. */
  async #decide(id, request) {
    for (;;) {
      if (id !== this.#work.id) throw new Error(tr("Someone else is here now, so I changed nothing."));
      const [now, changes] = [this.#pack(), this.#work.changes];
      const answer = await this.#python({ ...request, here: { manifest: now.manifest, stored: now.stored } });
      answer.work.stored = { ...now.stored, ...answer.work.stored };
      if (id === this.#work.id && changes === this.#work.changes) return [now, answer];
    }
  }

  /**
   * `choose(clash)` gives "here", "there" or nothing. With `undo`, which is kept for takeBack(), this goes
   * by the pupil's word. Return the `address` to go to, and the names that were `replaced`, `deleted` and `passed` over.
   */
  async join(choose, undo) {
    const [work, { id }, answers] = [this.#work, this.#work, new Map()];
    let now, joined;
    for (;;) {
      const request = { verb: "join", answers: Object.fromEntries(answers), undoable: Boolean(undo) };
      [now, joined] = await this.#decide(id, request);
      const open = joined.clashes.filter(({ key }) => !answers.has(key));
      if (!open.length) break;
      for (const clash of open) answers.set(clash.key, id === work.id ? await choose(clash) : null);
    }
    const [next, wasSaved] = [joined.work.manifest, work.get("unsaved") === undefined];
    const { manifest, stored } = joined.passed;
    const passed = Object.keys(manifest.files);
    const replaced = joined.taken.filter((path) => now.names.has(path) && !now.manifest.files[path].untouched);
    this.#pupils.sign(id, next);
    const address = work.together(() => {
      unpack(work, now, joined.work, "opened");
      for (const path of passed) work.keep(path, valueOf(path, stored[path], manifest.files[path], manifest), "zip");
      if (undo) work.set("undo", { ...undo, record: joined.undo });
      return joined.moves ? takePlace(work, next.place) : undefined;
    });
    // What has just come out of a file is in a file.
    if (wasSaved && !undo?.from) work.set("unsaved", undefined);
    return { address, replaced, deleted: joined.deleted, passed };
  }

  /** Undo the last join or claim that went by the pupil's word. */
  async takeBack() {
    const [work, { id }] = [this.#work, this.#work];
    const { name, from, record } = work.get("undo");
    if (record) {
      const [now, { work: next }] = await this.#decide(id, { verb: "undo", record });
      unpack(work, now, next, "undone");
    }
    this.#pupils.part(id, name, from);
    work.set("undo", undefined);
  }
}
