// Say how safe the work is, ask the browser to keep it, and write the pupil's zip.
import { writeZip, zipName } from "./archive.js";
import { $ } from "./dom.js";
import { saveAs } from "./files.js";
import { pack } from "./packing.js";
import { joined, tr } from "./translate.js";

const LATELY = 30 * 60_000; // Milliseconds for which a change may be in no zip without a word.

export class Saving {
  #store;
  #work;
  #who;
  #quiet = new Map(); // Until when each pupil wants no reminder.
  #asked = false;

  constructor(store, work, who) {
    this.#store = store;
    this.#work = work;
    this.#who = who;
    store.addEventListener("state", () => this.show());
    work.addEventListener("change", () => {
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
    $("saved").textContent = trouble ? tr("Not saved") : saving ? tr("Saving…") : tr("Saved in this browser");
    const due = Math.max(this.#work.get("unsaved") + LATELY, this.#quiet.get(this.#work.id) ?? 0);
    $("reminder").hidden = Boolean(trouble) || !(Date.now() > due);
  }

  /** Write the zip. Return what to say about it, or nothing after Cancel. */
  async save() {
    const name = await this.#who.needName();
    if (!name) return;
    const { id, changes } = this.#work;
    const packed = pack(this.#work, this.#who.pupils.signature(id));
    saveAs(zipName(name), await writeZip(packed));
    if (id === this.#work.id && changes === this.#work.changes && !packed.leftOut.length) this.#work.set("unsaved", undefined);
    const renamed = [...packed.names].filter(([path, file]) => path !== file).map(([path, file]) => tr("In it, {file} is called {path}.", { file, path }));
    const leftOut = packed.leftOut.length && tr("It is full, so I left out: {names}.", { names: packed.leftOut.join(", ") });
    return joined(tr("I saved {name} with your downloads. Keep it, or hand it in.", { name: zipName(name) }), ...renamed, leftOut);
  }
}
