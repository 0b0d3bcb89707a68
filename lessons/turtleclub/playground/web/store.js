// Keep values by key in IndexedDB. docs/playground.md describes the format.
import { result } from "./request.js";
import { tr } from "./translate.js";
import { FORMAT, TABLE, upgrade } from "./upgrade.js";

const NAME = "turtleclub";

const REFUSED = tr("This browser will not keep your work. Press Save my work before you leave.");
const FULL = tr("I could not keep your work. Is this computer full? Press Save my work before you leave.");
const BLOCKED = tr("Turtle Club is open in another tab. Close that tab, and I can go on.");
const STUCK =
  tr("I could not open your work, so I left it alone. Is this computer full? " +
  "Make some room and reload this page. Until then, nothing is kept.");
const NEWER =
  tr("Your saved work is from a newer playground, so I left it alone. " +
  "Reload this page. Until then, nothing is kept.");
const OPEN_ERRORS = { VersionError: NEWER, AbortError: STUCK, QuotaExceededError: STUCK };

const same = (a, b) => a === b || (typeof a === "object" && typeof b === "object" && JSON.stringify(a) === JSON.stringify(b));

/**
 * All loaded values are also held in memory, so the playground works without storage too.
 *
 * Events: "state" when `trouble` or `saving` changes; "change" when another tab has changed
 * the keys in its `detail`; "clash" with the `[key, value]` of another tab that this one wrote over.
 */
export class Store extends EventTarget {
  trouble = ""; // Why work is not being saved, in words for the pupil.
  #database;
  #prefixes = new Set(); // Of the keys that have been loaded.
  #values = new Map();
  #stored = new Map(); // What this tab last read from the database, or wrote to it.
  #batches = []; // Sets of keys that wait to be written, each in one transaction.
  #channel;
  #reconnecting;
  #makeRoom;
  #writing = false;

  /** `makeRoom` gives up what can be had again. Its promise is kept once that has gone. */
  constructor(makeRoom = () => {}) {
    super();
    this.#makeRoom = makeRoom;
  }

  async #connect() {
    const request = indexedDB.open(NAME, FORMAT);
    request.onupgradeneeded = ({ oldVersion }) => upgrade(request.transaction, oldVersion);
    request.onblocked = () => this.#report(BLOCKED);
    const database = await result(request);
    database.onversionchange = () => this.#giveUp(NEWER);
    this.#database?.close();
    this.#database = database;
  }

  /** Safari cuts the connection of a tab in the background, so what fails gets a new one. */
  #patiently(action) {
    return action().catch(async (error) => {
      if (!this.#database) throw error;
      await (this.#reconnecting ??= this.#connect().finally(() => (this.#reconnecting = null)));
      return action();
    });
  }

  async open() {
    try {
      await this.#connect();
      this.#channel = new BroadcastChannel(NAME);
      this.#channel.onmessage = ({ data }) => this.#follow(data).catch(() => {});
      this.#report("");
    } catch (error) {
      this.#giveUp(OPEN_ERRORS[error.name] ?? REFUSED);
    }
  }

  /** Read the keys that start like this, and follow other tabs' changes to them from now on. */
  async load(prefix) {
    this.#prefixes.add(prefix);
    if (!this.#database) return;
    // Work that could not be read must not be written over.
    await this.#readAll(prefix).catch(() => this.#giveUp(STUCK));
  }

  async #readAll(prefix) {
    const keys = await this.#patiently(async () => result(this.#table().getAllKeys(IDBKeyRange.bound(prefix, `${prefix}\uffff`))));
    await this.#read([...new Set([...keys, ...[...this.under(prefix).keys()].map((rest) => prefix + rest)])]);
  }

  /** Catch up, after the page has slept. If that fails, the next write tries again. */
  async refresh() {
    for (const prefix of this.#prefixes) await this.#readAll(prefix).catch(() => {});
    if (this.saving) await this.#write();
  }

  get saving() {
    return this.#batches.length > 0;
  }

  get(key) {
    return this.#values.get(key);
  }

  /** Return the values whose keys start like this, by the rest of their keys. */
  under(prefix) {
    const found = [...this.#values].filter(([key]) => key.startsWith(prefix));
    return new Map(found.map(([key, value]) => [key.slice(prefix.length), value]));
  }

  /** Write all of these `[key, value]` pairs, or none. A value of undefined deletes its key. */
  set(pairs) {
    const news = [...new Map(pairs)].filter(([key, value]) => this.#waits(key) || !same(value, this.get(key)));
    if (!news.length) return;
    for (const [key, value] of news) this.#remember(key, value);
    const keys = news.map(([key]) => key);
    const joined = this.#batches.filter((batch) => keys.some((key) => batch.has(key)));
    this.#batches = this.#batches.filter((batch) => !joined.includes(batch));
    this.#batches.push(new Set([...keys, ...joined.flatMap((batch) => [...batch])]));
    this.#report(this.trouble);
    this.#write();
  }

  #table(mode) {
    return this.#database.transaction(TABLE, mode).objectStore(TABLE);
  }

  #waits(key) {
    return this.#batches.some((batch) => batch.has(key));
  }

  #remember(key, value) {
    if (value === undefined) this.#values.delete(key);
    else this.#values.set(key, value);
  }

  #report(trouble) {
    this.trouble = trouble;
    this.dispatchEvent(new Event("state"));
  }

  #giveUp(trouble) {
    this.#database?.close();
    this.#database = null;
    this.#report(trouble);
  }

  async #follow(keys) {
    await this.#read(keys.filter((key) => [...this.#prefixes].some((prefix) => key.startsWith(prefix))));
  }

  async #read(keys) {
    const values = await this.#patiently(async () => {
      const table = this.#table();
      return Promise.all(keys.map((key) => result(table.get(key))));
    });
    const changed = keys.filter((key, at) => {
      if (this.#waits(key) || same(values[at], this.get(key))) return false;
      this.#stored.set(key, values[at]);
      this.#remember(key, values[at]);
      return true;
    });
    if (changed.length) this.dispatchEvent(new CustomEvent("change", { detail: changed }));
  }

  async #write() {
    if (this.#writing || !this.#database) return;
    this.#writing = true;
    // Each batch goes by itself, so that a picture that does not fit cannot hold up code.
    const failed = new Set();
    for (let batch; (batch = this.#batches.find((each) => !failed.has(each))); ) {
      const put = () => this.#put([...batch].map((key) => [key, this.get(key)]));
      await this.#patiently(put)
        .catch(() => Promise.resolve(this.#makeRoom()).then(put))
        .catch(() => failed.add(batch));
    }
    this.#writing = false;
    if (this.#database) this.#report(this.saving ? FULL : "");
  }

  async #put(pairs) {
    const table = this.#table("readwrite");
    const before = pairs.map(([key]) => table.get(key));
    await new Promise((resolve, reject) => {
      table.transaction.oncomplete = resolve;
      table.transaction.onabort = reject;
      for (const [key, value] of pairs) {
        if (value === undefined) table.delete(key);
        else table.put(value, key);
      }
    });
    const clashes = [];
    pairs.forEach(([key, value], at) => {
      const old = before[at].result;
      if (old !== undefined && !same(old, this.#stored.get(key)) && !same(old, value)) clashes.push([key, old]);
      this.#stored.set(key, value);
      if (this.get(key) === value) for (const batch of this.#batches) batch.delete(key);
    });
    this.#batches = this.#batches.filter((batch) => batch.size);
    this.#channel.postMessage(pairs.map(([key]) => key));
    for (const detail of clashes) this.dispatchEvent(new CustomEvent("clash", { detail }));
  }
}
