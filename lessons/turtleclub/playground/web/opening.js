// Open a zip: find out whose it is, ask what Python cannot decide, and say what has happened.
import { encode } from "./base64.js";
import { confirmed } from "./dom.js";
import { Moving } from "./moving.js";
import { sameName } from "./names.js";
import { pack } from "./packing.js";
import { isYours, whichVersion } from "./showing.js";
import { joined, tr } from "./translate.js";

const MAX_BYTES = 100_000_000; // As in work/archive.py, which never gets to see more.
const MAX_FILES = 2000;

export class Opening {
  #work;
  #who;
  #moving;

  constructor(work, who, python) {
    this.#work = work;
    this.#who = who;
    this.#moving = new Moving(work, who.pupils, python);
  }

  /** `chosen` is a zip, or all the files of a folder. Return the `address` to go to and the `words` to say. */
  async open(chosen) {
    const there = await this.#moving.read(await source(chosen));
    const seat = await this.#seatFor(there);
    if (!seat) return;
    await this.#who.sit(seat.id);
    const fates = await this.#moving.join((clash) => whichVersion(clash, tr("In the zip")), seat.undo);
    this.#who.label();
    const isNamesake = !seat.undo && !sameName(this.#who.name, there.name);
    const words = [tr("I opened the work of {name}.", { name: there.name }), isNamesake && tr("Here, your name is {name}.", { name: this.#who.name })];
    return { address: fates.address, words: joined(...words, ...told(fates)), canUndo: Boolean(seat.undo) };
  }

  /** Return the `id` of the pupil who gets this zip, with an `undo` if we go by their word. */
  async #seatFor({ name, ids }) {
    const { pupils, id: current } = this.#who;
    const owner = pupils.owner(ids);
    const id = owner ?? pupils.find(name) ?? current;
    const work = id && !owner && (await this.#who.workOf(id));
    if (work && !work.isEmpty) {
      const text = tr("The zip has the work of {name}. This computer has other work, which is not from the zip:", { name });
      const answer = await isYours(text, [[pupils.name(id), work]]);
      if (answer === undefined) return;
      return answer ? { id, undo: { name: pupils.name(id) } } : { id: pupils.setName(name) };
    }
    const stays = id === current && (owner || !this.#who.name || sameName(this.#who.name, name));
    if (this.#who.name && !stays) {
      const other = this.#who.name;
      const text = tr("This zip has the work of {name}. The work of {other} stays on this computer.", { name, other });
      if (!(await confirmed(tr("Switch to {name}?", { name }), text, tr("Cancel"), tr("Switch")))) return;
    }
    return { id: owner ?? pupils.setName(name, pupils.find(name) ?? (stays && id ? id : undefined)) };
  }

  /** Join the open work to that of another pupil in this browser. Return as open() does. */
  async joinTo(id) {
    const [{ pupils, id: from }, work] = [this.#who, this.#work];
    const [there, earlier] = [pack(work, pupils.signature(from)), work.under("earlier/")];
    await this.#moving.read({ work: there }); // Without Python, it ends here.
    await this.#who.sit(id);
    const other = there.manifest.name ? tr("In the work of {name}", { name: there.manifest.name }) : tr("In the work with no name");
    const fates = await this.#moving.join((clash) => whichVersion(clash, other), { name: pupils.name(id), from });
    work.together(() => earlier.forEach((version, key) => work.set(`earlier/${key}`, version)));
    pupils.hide(from, id);
    return { address: fates.address, words: joined(tr("I joined the two."), ...told(fates)), canUndo: true };
  }

  /** Return whether it was done. */
  async undo() {
    const text = tr("You said that some work was yours. I can part it from yours again, with its ticks. Nothing is lost.");
    if (!(await confirmed(tr("Was that work not yours?"), text, tr("It is mine"), tr("Undo")))) return false;
    await this.#moving.takeBack();
    await this.#who.sit(this.#who.name ? this.#who.id : null);
    return true;
  }
}

async function source(chosen) {
  const files = [chosen].flat();
  if (files.length > MAX_FILES || files.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) {
    throw new Error(tr("It is too big. I open up to {size} MB and {files} files.", { size: MAX_BYTES / 1e6, files: MAX_FILES }));
  }
  if (!Array.isArray(chosen)) return { zip: await encode(chosen) };
  return { folder: Object.fromEntries(await Promise.all(files.map(async (file) => [file.webkitRelativePath, await encode(file)]))) };
}

function told({ replaced, deleted, passed }) {
  return [
    replaced.length && tr("These have changed: {names}.", { names: replaced.join(", ") }),
    deleted.length && tr("You had deleted or renamed these: {names}.", { names: deleted.join(", ") }),
    passed.length && tr("These stay as they are here: {names}.", { names: passed.join(", ") }),
    replaced.length + deleted.length + passed.length && tr("The other versions are under Earlier."),
  ];
}
