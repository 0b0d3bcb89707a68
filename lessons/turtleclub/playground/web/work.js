// One pupil's work: code, earlier versions, files and ticks. Nothing here touches the page.
import { fromText, toText } from "./base64.js";
import { fold, newId } from "./names.js";
import { builtGame, cameWith, isCode, isOwn, reserved, startOf, stepsOf, typedGame, userOf } from "./places.js";
import { tr } from "./translate.js";

// What Earlier keeps for a pupil. Typing over code is common, so it must not push out the rest.
const ROOM = { typed: 200_000, code: 2_000_000, blob: 30_000_000 }; // Characters.
const TYPED_OVER = 3; // Lines. If one edit takes away more, the old code is kept.

/** A change is always later than what it changes, even if the computer's clock is wrong. */
const after = (time = 0) => Math.max(Date.now(), time + 1);

/** Is this code blank, or just as it was handed out? Then there is nothing in it to lose. */
export function isUntouched(file, code) {
  if (!code?.text.trim()) return true;
  const { game, task } = userOf(file) ?? {};
  if (!game) return false;
  if (builtGame(file) && !typedGame(file)) return stepsOf(game).some(({ start }) => start === code.text);
  return code.text === (builtGame(file) ? stepsOf(game)[code.given ?? 0]?.start : startOf(game, task));
}

/** Return how many lines an edit has taken away. */
function linesLost(before, after) {
  const kept = new Set(after.split("\n"));
  return before.split("\n").filter((line) => line.trim() && !kept.has(line)).length;
}

const contentOf = ({ code, blob }) => code?.text ?? blob?.data;
const shelfOf = ({ code, why }) => (why === "typed" ? "typed" : code ? "code" : "blob");

/**
 * Events: "change" with the keys in its `detail`, whoever changed them, and "clash"
 * when code from another tab has been kept as an earlier version.
 */
export class Work extends EventTarget {
  id = null; // The pupil's.
  changes = 0; // How often it has changed.
  #store;
  #batch = null;

  constructor(store) {
    super();
    this.#store = store;
    store.addEventListener("change", ({ detail }) => {
      const own = detail.filter((key) => key.startsWith(this.#prefix));
      this.#announce(own.map((key) => key.slice(this.#prefix.length)));
    });
    store.addEventListener("clash", ({ detail: [key, code] }) => {
      const file = key.startsWith(`${this.#prefix}code/`) && key.slice(`${this.#prefix}code/`.length);
      if (!file || code.text === this.code(file)?.text || isUntouched(file, code)) return;
      this.keep(file, { code }, "tab");
      this.dispatchEvent(new Event("clash"));
    });
  }

  /** Turn to a pupil's work. */
  async open(id) {
    await this.#store.load(`work/${id}/`);
    this.id = id;
  }

  get #prefix() {
    return `work/${this.id}/`;
  }

  get(key) {
    return this.#batch?.has(key) ? this.#batch.get(key) : this.#store.get(this.#prefix + key);
  }

  under(kind) {
    const found = this.#store.under(this.#prefix + kind);
    for (const [key, value] of this.#batch ?? []) {
      if (key.startsWith(kind)) found.set(key.slice(kind.length), value);
    }
    return new Map([...found].filter(([, value]) => value !== undefined));
  }

  set(key, value) {
    this.together(() => this.#batch.set(key, value));
  }

  /** Store all that `change` sets in one transaction. If it throws, nothing is stored. */
  together(change) {
    if (this.#batch) return change();
    const batch = (this.#batch = new Map());
    let result;
    try {
      result = change();
    } finally {
      this.#batch = null;
    }
    this.#store.set([...batch].map(([key, value]) => [this.#prefix + key, value]));
    const worth = ([key, value]) =>
      key.startsWith("code/") ? !isUntouched(key.slice("code/".length), value) : /^(file|tick)\//.test(key);
    if (this.get("unsaved") === undefined && [...batch].some(worth)) this.set("unsaved", Date.now());
    this.#announce([...batch.keys()]);
    return result;
  }

  #announce(keys) {
    if (keys.some((key) => /^(code|file|tick)\//.test(key))) this.changes++;
    if (keys.length) this.dispatchEvent(new CustomEvent("change", { detail: keys }));
  }

  get isEmpty() {
    const typed = [...this.under("code/")].some(([file, code]) => !isUntouched(file, code));
    return !typed && ["tick/", "file/", "earlier/"].every((kind) => !this.under(kind).size);
  }

  // Code.

  code(file) {
    return this.get(`code/${file}`);
  }

  hasWork(file) {
    return !isUntouched(file, this.code(file));
  }

  /** Take what the pupil has typed. */
  edit(file, text) {
    const old = this.code(file);
    // A catch-up line is the only word on what was handed out with it.
    const said = typedGame(file) && (cameWith(text) || cameWith(old?.text)) ? { given: cameWith(text) } : {};
    this.together(() => {
      this.set(`code/${file}`, { ...old, ...said, text, changed: after(old?.changed) });
      if (old && linesLost(old.text, text) > TYPED_OVER) this.keep(file, { code: old }, "typed");
    });
  }

  /** Put other code in a file, or undefined to delete it. Return the old code's earlier version, if it got one. */
  replace(file, code, why) {
    return this.together(() => {
      const old = this.code(file);
      this.set(`code/${file}`, code && { changed: after(old?.changed), ...code });
      return this.keep(file, { code: old }, why);
    });
  }

  /** Make a file be this `code` or this `blob`, or delete it if there is neither. What it was is kept. */
  put(file, { code, blob }, why) {
    return this.together(() => {
      const old = this.get(`file/${file}`);
      this.set(`file/${file}`, blob && { changed: after(old?.changed), ...blob });
      const versions = [this.keep(file, { blob: old }, why), this.replace(file, code, why)];
      return versions.findLast(Boolean);
    });
  }

  // Earlier versions.

  /** Return them all, the newest first. */
  earlier() {
    const all = [...this.under("earlier/")].map(([id, version]) => ({ ...version, id }));
    return all.sort((a, b) => b.kept - a.kept);
  }

  /** Keep a file's `code` or `blob` as an earlier version, and let the oldest ones go. `why` is a key of WHY. */
  keep(file, { code, blob }, why) {
    const content = contentOf({ code, blob });
    if ((!blob && isUntouched(file, code)) || content === contentOf({ code: this.code(file), blob: this.get(`file/${file}`) })) return;
    const others = this.earlier();
    const isTwin = (other) => other.file === file && contentOf(other) === content;
    if (why === "typed" && others.some(isTwin)) return;
    const version = { file, ...(blob ? { blob } : { code }), why, kept: after(others[0]?.kept) };
    let room = ROOM[shelfOf(version)] - content.length;
    this.together(() => {
      this.set(`earlier/${newId()}`, version);
      for (const other of others) {
        const over = isTwin(other) || (shelfOf(other) === shelfOf(version) && (room -= contentOf(other).length) < 0);
        if (over) this.set(`earlier/${other.id}`, undefined);
      }
    });
    return version;
  }

  /** Swap a version with what its file has now. */
  bringBack(version) {
    const { file, code, blob } = version;
    const afresh = (value) => value && { ...value, changed: Date.now() };
    return this.together(() => {
      for (const other of this.earlier()) {
        if (other.file === file && contentOf(other) === contentOf(version)) this.set(`earlier/${other.id}`, undefined);
      }
      return this.put(file, { code: afresh(code), blob: afresh(blob) }, "back");
    });
  }

  // The pupil's own programs, and other files.

  ownFiles() {
    return [...this.under("code/").keys()].filter(isOwn).sort();
  }

  /** Return the file name for what a pupil typed, or throw an error that says why it will not do. */
  newFileName(typed) {
    const stem = typed.normalize("NFC").trim().replace(/\.py$/i, "");
    const name = `${stem}.py`;
    if (!/^[\p{L}\p{N}_]([\p{L}\p{M}\p{N}_ -]{0,38}[\p{L}\p{M}\p{N}_])?$/u.test(stem)) {
      throw new Error(tr("Use up to 40 letters, digits and _ in the name, like my_game.py."));
    }
    if (reserved.includes(fold(stem))) throw new Error(tr("Python needs the name {name}. Try my_{name}.", { name }));
    if (!isOwn(fold(name))) throw new Error(tr("The lessons use the name {name}. Pick another one.", { name }));
    if ([...this.ownFiles(), ...this.under("file/").keys()].some((other) => fold(other) === fold(name))) {
      throw new Error(tr("You have a file called {name} already.", { name }));
    }
    return name;
  }

  rename(file, name) {
    this.together(() => {
      this.set(`code/${name}`, this.code(file));
      this.set(`code/${file}`, undefined);
      for (const { id, ...version } of this.earlier()) {
        if (version.file === file) this.set(`earlier/${id}`, { ...version, file: name });
      }
    });
  }

  /** Return all that lies beside a running program, in base64 by name. */
  neighbors() {
    const files = [...this.under("file/")].map(([name, { data }]) => [name, data]);
    return new Map([...files, ...this.ownFiles().map((name) => [name, fromText(this.code(name).text)])]);
  }

  /** Take a file in base64 that a program has written. Null deletes it. */
  putFile(name, data) {
    const text = data && toText(data);
    const isProgram = isCode(name) && isOwn(name) && this.code(name);
    if (isProgram && (data === null || text !== null)) this.replace(name, data === null ? undefined : { text }, "program");
    else this.set(`file/${name}`, data === null ? undefined : { data, changed: after(this.get(`file/${name}`)?.changed) });
  }

  /** Note an answer, or help that was opened, for the teacher's report. The first one stays. */
  note(key, value) {
    if (this.id && this.get(`noted/${key}`) === undefined) this.set(`noted/${key}`, value);
  }

  /** Note which hint or help of a task a click has opened, if any. */
  noteHelp(task, { target }) {
    const summary = target.closest("details.hint > summary");
    if (summary && task) this.note(`help/${task.key}/${summary.dataset.english ?? summary.textContent}`, "opened");
  }

  // Ticks.

  /** Return the tick for a task such as tiles/undo, with its files in base64. One from 1.0 has only `release`. */
  tick(task) {
    const tick = this.get(`tick/${task}`);
    if (!tick?.files) return tick;
    return { ...tick, files: new Map(tick.files.map(([name, id]) => [name, this.get(`kept/${id}`)])) };
  }

  /** Store a tick together with its files, or take it away. The same bytes are stored once. */
  putTick(task, tick) {
    this.together(() => {
      const ids = new Map([...this.under("kept/")].map(([id, data]) => [data, id]));
      const files = [...(tick?.files ?? [])].map(([name, data]) => {
        if (!ids.has(data)) ids.set(data, newId());
        this.set(`kept/${ids.get(data)}`, data);
        return [name, ids.get(data)];
      });
      this.set(`tick/${task}`, tick?.files ? { ...tick, files } : tick);
      const used = new Set([...this.under("tick/").values()].flatMap(({ files = [] }) => files.map(([, id]) => id)));
      for (const id of ids.values()) if (!used.has(id)) this.set(`kept/${id}`, undefined);
    });
  }
}
