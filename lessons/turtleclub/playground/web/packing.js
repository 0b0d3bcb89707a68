// Turn a pupil's stored work into a manifest and its files, and back. work/model.py is the other end.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { decode, fromText, toText } from "./base64.js";
import { hasGiven } from "./functions.js";
import { fold, freeName, safePath } from "./names.js";
import { builtGame, givenOf, handedOut, isCode, isOwn, locate, stepNumber, stepsOf } from "./places.js";
import { Progress } from "./progress.js";

const ROOM = 97_000_000; // These two are as in work/folder.py.
const ENTRIES = 1999;
const GONE = "";

const version = (data) => bytesToHex(sha256(decode(data))).slice(0, 16);
const keyOf = (path) => path.normalize("NFC").toLowerCase();
const size = (data) => (data.length * 3) / 4;

/**
 * Return the `manifest`, and what is `stored` at its paths. `names` has the name here of each
 * path, and `leftOut` those that do not fit. The versions are noted in the work's history.
 */
export function pack(work, { name, ids }) {
  const proofs = [...work.under("tick/").keys()].sort().map((task) => [task, work.tick(task)]);
  const kept = new Set(proofs.flatMap(([, { files = [] }]) => [...files.values()]));
  let [room, entries] = [ROOM - [...kept].reduce((sum, data) => sum + size(data), 0), ENTRIES - kept.size];
  const [files, stored, names, leftOut] = [new Map(), new Map(), new Map(), []];
  const there = new Set([...work.under("code/").keys()].map(keyOf));
  for (const [file, { data, ...facts }] of candidates(work)) {
    const path = pathFor(file, [...names.keys()].map(fold));
    const needed = !isCode(path) && kept.has(data) ? 0 : size(data);
    there.add(keyOf(path));
    if (needed > room || entries < 1) {
      leftOut.push(file);
      continue;
    }
    [room, entries] = [room - needed, entries - 1];
    files.set(path, facts);
    stored.set(path, data);
    names.set(path, file);
  }
  const history = stamp(work, there, [...stored].filter(([path]) => !files.get(path).untouched));
  const ticks = layTicks(proofs, stored);
  const noted = Object.fromEntries(work.under("noted/"));
  const manifest = { format: 1, name, ids, place: placeOf(work), files: Object.fromEntries(files), ticks, history, noted };
  return { manifest, stored: Object.fromEntries(stored), names, leftOut };
}

/** Code comes first, and then the other files by size. */
function candidates(work) {
  const found = [];
  for (const [file, { text, changed, step, given, home }] of work.under("code/")) {
    const [data, isWork] = [fromText(text), work.hasWork(file) || isOwn(file)];
    const facts = { data, changed, step, home, handed_out: handedOut(file, given) };
    if (isWork || given || hasGiven(text)) found.push([file, isWork ? facts : { ...facts, untouched: version(data) }]);
  }
  return [...found, ...[...work.under("file/")].sort(([a, x], [b, y]) => x.data.length - y.data.length || (a < b ? -1 : 1))];
}

function pathFor(wanted, taken) {
  const path = safePath(/^(turtleclub\.json|ticks)(\/|$)/i.test(wanted) ? `_${wanted}` : wanted);
  const isUnderAFile = taken.some((other) => fold(path).startsWith(`${other}/`));
  const clashes = (each) => taken.some((other) => `${other}/`.startsWith(`${fold(each)}/`));
  return freeName(isUnderAFile ? path.replaceAll("/", "_") : path, clashes);
}

function stamp(work, there, files) {
  const history = new Map(work.get("history"));
  const gone = [...history.keys()].filter((key) => !there.has(key)).map((key) => [key, GONE]);
  for (const [key, now] of [...gone, ...files.map(([path, data]) => [keyOf(path), version(data)])]) {
    if (history.get(key)?.at(-1) !== now) history.set(key, [...(history.get(key) ?? []), now]);
  }
  work.set("history", [...history]);
  return Object.fromEntries(history);
}

/** Return the manifest's ticks, and add their files to `stored`. The same bytes are stored once. */
function layTicks(proofs, stored) {
  const paths = new Map([...stored].filter(([path]) => !isCode(path)).map(([path, data]) => [data, path]));
  const lay = ([file, data]) => {
    if (!paths.has(data)) paths.set(data, `ticks/${version(data)}${file.match(/\.\w{1,7}$/)?.[0] ?? ""}`);
    stored.set(paths.get(data), data);
    return [safePath(file), paths.get(data)];
  };
  const describe = ({ script, files, given, release }) =>
    files ? { script: safePath(script), files: Object.fromEntries([...files].map(lay)), handed_out: handedOut(script, given) } : { release };
  return Object.fromEntries(proofs.map(([task, proof]) => [task, describe(proof)]));
}

function placeOf(work) {
  const progress = new Progress(work);
  const address = progress.lastAddress();
  const here = address && progress.locate(address);
  return here ? { task: here.task ? here.address : undefined, file: here.file } : {};
}

/** Make the work be `next`. `now` is what pack() gave, and `why` labels all that is replaced. */
export function unpack(work, now, next, why) {
  const { files, ticks, history, noted } = next.manifest;
  work.together(() => {
    for (const task of work.under("tick/").keys()) if (!Object.hasOwn(ticks, task)) work.putTick(task, undefined);
    for (const [task, tick] of Object.entries(ticks)) {
      if (!work.tick(task) || Boolean(tick.script) !== Boolean(work.tick(task).files)) work.putTick(task, proofOf(tick, next));
    }
    for (const [path, name] of now.names) if (!Object.hasOwn(files, path)) work.put(name, {}, why);
    for (const [path, facts] of Object.entries(files)) {
      const isSame = now.names.has(path) && now.stored[path] === next.stored[path];
      if (!isSame) work.put(now.names.get(path) ?? path, valueOf(path, next.stored[path], facts, next.manifest), why);
    }
    work.set("history", Object.entries(history));
    for (const key of [...work.under("noted/").keys(), ...Object.keys(noted)]) work.set(`noted/${key}`, noted[key]);
  });
}

function proofOf({ script, files, handed_out, release }, { stored }) {
  if (!script) return { release };
  return { script, given: givenOf(script, handed_out), files: new Map(Object.entries(files).map(([name, path]) => [name, stored[path]])) };
}

/** Return a zip's file as `code` for the editor, or else as a `blob`. */
export function valueOf(path, data, facts, { place, ticks }) {
  const [text, { changed, step, home }] = [isCode(path) ? toText(data) : null, facts];
  if (text === null) return { blob: { data, changed, home } };
  const game = builtGame(path);
  if (!game) return { code: { text, changed, home } };
  // The class pack does not say which step a file has reached, but its ticks and its place do.
  const given = givenOf(path, facts.handed_out);
  const shown = Math.max(given + 1, ...[place.task, ...Object.keys(ticks)].map((task) => stepNumber(game, task)));
  return { code: { text, changed, home, step: Math.min(step || shown, stepsOf(game).length), given } };
}

/** Go to a manifest's place. Return its address, if the course has it. */
export function takePlace(work, { task, file }) {
  const progress = new Progress(work);
  const finished = builtGame(file) && progress.hasBuilt(builtGame(file)) && builtGame(file);
  const here = locate(task ?? (finished || (file ? progress.addressOf(file) : "")));
  if (!(task || file) || here.lost) return;
  if (here.shared && file && progress.hasChoice(here.game)) {
    progress.choose(here.game, builtGame(file) === here.game ? file : here.file);
  }
  progress.remember(here);
  progress.workedAt(here);
  return here.address;
}
