// The playground without its page: the real storage, course and zip code, for computer.py to drive.
import { writeZip } from "./archive.js";
import { fromBytes } from "./base64.js";
import { Moving } from "./moving.js";
import { pack } from "./packing.js";
import { games } from "./places.js";
import { Progress } from "./progress.js";
import { Pupils } from "./pupils.js";
import { Store } from "./store.js";
import { FIRST } from "./upgrade.js";
import { Work } from "./work.js";

let store, pupils, work, progress, moving, here, attempt;

async function python(request) {
  const { answer, refusal } = JSON.parse(await globalThis.hostPython(JSON.stringify(request)));
  if (refusal) throw new Error(refusal);
  return answer;
}

globalThis.computer = {
  async settle() {
    while (store?.saving && !store.trouble) await new Promise((resolve) => setTimeout(resolve));
  },

  /** Open the playground anew, with only what has been stored. */
  async start() {
    await this.settle();
    await (store = new Store()).open();
    await (pupils = new Pupils(store)).load();
    await (work = new Work(store)).open(pupils.anonymous() ?? FIRST);
    progress = new Progress(work);
    moving = new Moving(work, pupils, python);
    this.go(progress.lastAddress() ?? "");
  },

  go(address) {
    progress.arrive((here = progress.locate(address)));
  },

  setClock(ahead) {
    Date.now = () => new Date().getTime() + ahead;
  },

  place: () => ({ address: here.address, file: here.file, text: progress.text(here) }),
  type: (text) => work.edit(here.file, text),
  reset: () => void progress.reset(here),
  earlier: () => work.earlier().map(({ file, code, blob }) => [file, code?.text ?? atob(blob.data)]),
  putFile: (name, data) => work.putFile(name, data),
  rename: (file, name) => work.rename(file, name),
  remove: (file) => void work.put(file, {}),
  files: () => [...work.neighbors()],
  texts: () => [...work.under("code/")].filter(([file]) => work.hasWork(file)).map(([file, { text }]) => [file, text]),

  bringBack() {
    const [version] = [...work.earlier().filter(({ file }) => file === here.file), ...progress.passedVersions(here)];
    if (version) work.bringBack(version);
  },

  beginCheck() {
    attempt = progress.attempt(here);
    return [here.file, attempt.text, here.game, here.task?.name, [...attempt.files], attempt.handedOut];
  },

  endCheck: (end) => void progress.record(attempt, end),

  marks() {
    const all = Object.entries(games).flatMap(([game, { tasks }]) =>
      tasks.map((task) => [`${game}/${task.name}`, progress.mark(game, task)]),
    );
    return Object.fromEntries(all.filter(([, mark]) => mark));
  },

  async save(name) {
    return fromBytes(await writeZip(pack(work, pupils.signature(pupils.setName(name, work.id)))));
  },

  /** Each clash gets the same `answer`. Return the fates, and the paths that were `asked` about. */
  async open(zip, answer) {
    const asked = [];
    const choose = ({ path }) => (asked.push(path), answer);
    await moving.read({ zip });
    const { address, ...fates } = await moving.join(choose, { name: pupils.name(work.id) });
    this.go(address ?? here.address);
    return { ...fates, asked };
  },

  undo: () => moving.takeBack(),
};
