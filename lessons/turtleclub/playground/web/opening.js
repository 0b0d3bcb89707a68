// Open a zip: find out whose it is, ask what Python cannot decide, and say what has happened.
import { encode } from "./base64.js";
import { confirmed } from "./dom.js";
import { Moving } from "./moving.js";
import { sameName } from "./names.js";
import { pack } from "./packing.js";
import { isYours, whichVersion } from "./showing.js";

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
    const fates = await this.#moving.join((clash) => whichVersion(clash, "In the zip"), seat.undo);
    this.#who.label();
    const isNamesake = !seat.undo && !sameName(this.#who.name, there.name);
    const words = [`I opened the work of ${there.name}.`, isNamesake && `Here, your name is ${this.#who.name}.`];
    return { address: fates.address, words: [...words, ...told(fates)].filter(Boolean).join(" "), canUndo: Boolean(seat.undo) };
  }

  /** Return the `id` of the pupil who gets this zip, with an `undo` if we go by their word. */
  async #seatFor({ name, ids }) {
    const { pupils, id: current } = this.#who;
    const owner = pupils.owner(ids);
    const id = owner ?? pupils.find(name) ?? current;
    const work = id && !owner && (await this.#who.workOf(id));
    if (work && !work.isEmpty) {
      const text = `The zip has the work of ${name}. This computer has other work, which is not from the zip:`;
      const answer = await isYours(text, [[pupils.name(id), work]]);
      if (answer === undefined) return;
      return answer ? { id, undo: { name: pupils.name(id) } } : { id: pupils.setName(name) };
    }
    const stays = id === current && (owner || !this.#who.name || sameName(this.#who.name, name));
    if (this.#who.name && !stays) {
      const text = `This zip has the work of ${name}. The work of ${this.#who.name} stays on this computer.`;
      if (!(await confirmed(`Switch to ${name}?`, text, "Cancel", "Switch"))) return;
    }
    return { id: owner ?? pupils.setName(name, pupils.find(name) ?? (stays && id ? id : undefined)) };
  }

  /** Join the open work to that of another pupil in this browser. Return as open() does. */
  async joinTo(id) {
    const [{ pupils, id: from }, work] = [this.#who, this.#work];
    const [there, earlier] = [pack(work, pupils.signature(from)), work.under("earlier/")];
    await this.#moving.read({ work: there }); // Without Python, it ends here.
    await this.#who.sit(id);
    const other = there.manifest.name ? `In the work of ${there.manifest.name}` : "In the work with no name";
    const fates = await this.#moving.join((clash) => whichVersion(clash, other), { name: pupils.name(id), from });
    work.together(() => earlier.forEach((version, key) => work.set(`earlier/${key}`, version)));
    pupils.hide(from, id);
    return { address: fates.address, words: ["I joined the two.", ...told(fates)].filter(Boolean).join(" "), canUndo: true };
  }

  /** Return whether it was done. */
  async undo() {
    const text = "You said that some work was yours. I can part it from yours again, with its ticks. Nothing is lost.";
    if (!(await confirmed("Was that work not yours?", text, "It is mine", "Undo"))) return false;
    await this.#moving.takeBack();
    await this.#who.sit(this.#who.name ? this.#who.id : null);
    return true;
  }
}

async function source(chosen) {
  const files = [chosen].flat();
  if (files.length > MAX_FILES || files.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) {
    throw new Error(`It is too big. I open up to ${MAX_BYTES / 1e6} MB and ${MAX_FILES} files.`);
  }
  if (!Array.isArray(chosen)) return { zip: await encode(chosen) };
  return { folder: Object.fromEntries(await Promise.all(files.map(async (file) => [file.webkitRelativePath, await encode(file)]))) };
}

function told({ replaced, deleted, passed }) {
  return [
    replaced.length && `These have changed: ${replaced.join(", ")}.`,
    deleted.length && `You had deleted or renamed these: ${deleted.join(", ")}.`,
    passed.length && `These stay as they are here: ${passed.join(", ")}.`,
    replaced.length + deleted.length + passed.length && "The other versions are under Earlier.",
  ];
}
