// Say how safe the work is, ask the browser to keep it, and write and open the pupil's zip.
import { readZip, writeZip, zipName } from "./archive.js";
import { $, confirmed } from "./dom.js";
import { saveAs } from "./files.js";
import { pack, unpack } from "./moving.js";
import { sameName } from "./names.js";

const LATELY = 30 * 60_000; // Milliseconds for which a change may be in no zip without a word.

export class Saving {
  #store;
  #work;
  #who;
  #quiet = new Map(); // Until when each pupil wants no reminder.
  #edits = 0;
  #asked = false;

  constructor(store, work, who) {
    this.#store = store;
    this.#work = work;
    this.#who = who;
    store.addEventListener("state", () => this.show());
    work.addEventListener("change", () => {
      this.#edits++;
      if (work.get("unsaved") !== undefined) this.#persist();
      this.show();
    });
    setInterval(() => this.show(), 60_000);
    addEventListener("beforeunload", (event) => store.saving && !work.isEmpty && event.preventDefault());
    $("later").onclick = () => {
      this.#quiet.set(work.id, Date.now() + LATELY);
      $("save").focus();
      this.show();
    };
  }

  /** Some browsers put this to the pupil, so it waits until there is work. They may refuse. */
  #persist() {
    if (!this.#asked) navigator.storage?.persist?.().catch(() => {});
    this.#asked = true;
  }

  show() {
    const { trouble, saving } = this.#store;
    if ($("trouble").textContent !== trouble) $("trouble").textContent = trouble;
    $("saved").textContent = trouble ? "Not saved" : saving ? "Saving…" : "Saved in this browser";
    const due = Math.max(this.#work.get("unsaved") + LATELY, this.#quiet.get(this.#work.id) ?? 0);
    $("reminder").hidden = Boolean(trouble) || !(Date.now() > due);
  }

  /** Write the zip. Return what to say about it, or nothing after Cancel. */
  async save() {
    const name = await this.#who.needName();
    if (!name) return;
    const [id, edits] = [this.#work.id, this.#edits];
    const { bytes, renamed } = await writeZip(pack(this.#work, name));
    saveAs(zipName(name), bytes);
    if (id === this.#work.id && edits === this.#edits) this.#work.set("unsaved", undefined);
    const changes = renamed.map(([from, to]) => ` In it, ${from} is called ${to}.`).join("");
    return `I saved ${zipName(name)} with your downloads. Keep it, or hand it in.${changes}`;
  }

  /** Open a zip as the pupil whose name is in it. Return the `address` to go to and the `words` to say. */
  async open(file) {
    const contents = await readZip(file);
    const { name } = contents;
    if (this.#who.name && !sameName(this.#who.name, name)) {
      const text = `This zip has the work of ${name}. The work of ${this.#who.name} stays on this computer.`;
      if (!(await confirmed(`Switch to ${name}?`, text, "Cancel", "Switch"))) return;
    }
    if (!(await this.#who.welcome(name))) return;
    const { address, newer, replaced } = unpack(this.#work, contents);
    const words = [
      `I opened the work of ${name}.`,
      newer.length && `These were newer here, so they stay: ${newer.join(", ")}.`,
      replaced.length && `These were newer in the zip: ${replaced.join(", ")}.`,
      newer.length + replaced.length && "The older ones are under Earlier or Files.",
    ];
    return { address, words: words.filter(Boolean).join(" ") };
  }
}
