// The playground without its page: the real storage, course and zip code, for computer.py to drive.
import { readZip, writeZip } from "./archive.js";
import { decode, fromBytes } from "./base64.js";
import { pack, unpack } from "./moving.js";
import { games } from "./places.js";
import { Progress } from "./progress.js";
import { Pupils } from "./pupils.js";
import { Store } from "./store.js";
import { Work } from "./work.js";

let store, work, progress, here, attempt;

globalThis.computer = {
  async settle() {
    while (store?.saving && !store.trouble) await new Promise((resolve) => setTimeout(resolve));
  },

  /** Open the playground anew, with only what has been stored. */
  async start() {
    await this.settle();
    await (store = new Store()).open();
    const pupils = new Pupils(store);
    await pupils.load();
    await (work = new Work(store)).open(pupils.anonymous());
    progress = new Progress(work);
    this.go(progress.lastAddress() ?? "");
  },

  go(address) {
    progress.arrive((here = progress.locate(address)));
  },

  place: () => ({ address: here.address, file: here.file, text: progress.text(here) }),
  type: (text) => work.edit(here.file, text),
  reset: () => void progress.reset(here),
  earlier: () => work.earlier().map(({ file, code }) => [file, code.text]),
  putFile: (name, data) => work.putFile(name, data),
  files: () => [...work.neighbors()],

  bringBack() {
    const [version] = [...work.earlier().filter(({ file }) => file === here.file), ...progress.passedVersions(here)];
    if (version) work.bringBack(version);
  },

  beginCheck() {
    attempt = progress.attempt(here);
    return [here.file, attempt.text, here.game, here.task?.name, [...attempt.files]];
  },

  endCheck: (verdict) => void progress.record(attempt, verdict),

  marks() {
    const all = Object.entries(games).flatMap(([game, { tasks }]) =>
      tasks.map((task) => [`${game}/${task.name}`, progress.mark(game, task)]),
    );
    return Object.fromEntries(all.filter(([, mark]) => mark));
  },

  async save(name) {
    return fromBytes((await writeZip(pack(work, name))).bytes);
  },

  async open(data) {
    const { address, ...fates } = unpack(work, await readZip(new Blob([decode(data)])));
    this.go(address ?? here.address);
    return fates;
  },
};
