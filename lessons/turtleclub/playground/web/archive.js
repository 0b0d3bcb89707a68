// Read and write the hand-in zip, as docs/hand-in.md describes it.
//
// Its contents are { name, place, files, ticks }. `files` maps each path to its `data` in base64 and
// its entry in the manifest. `ticks` maps each task to its entry, in which `files` maps names to data.
import {
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
  configure,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { decode, fromBytes, fromText } from "./base64.js";
import { MAX_NAME, cleanName, fold, freeName, safePath } from "./names.js";

const FORMAT = 1;
const MANIFEST = "turtleclub.json";
const MAX_ZIP = 100_000_000;
const MAX_ENTRIES = 2000;
const MAX_FILE = 5_000_000;
const MAX_MANIFEST = 1_000_000;
const MAX_TIME = 1e13;

const DAMAGED = "This zip is damaged. Save your work again where you made it, and open the new zip.";
const FOREIGN = "This zip has no Turtle Club work in it. Pick the one that is called Turtle Club and your name.";
const SEVERAL = "This zip holds the work of several pupils. Pick a zip with only your work in it.";
const NEWER = "This zip is from a newer Turtle Club. Ask your teacher for the newest one.";
const TOO_BIG = `This zip is too big. I open up to ${MAX_ZIP / 1e6} MB and ${MAX_ENTRIES} files, of ${MAX_FILE / 1e6} MB each.`;

configure({ useWebWorkers: false });

class Refusal extends Error {}

export const zipName = (name) => `Turtle Club - ${name.replace(/[\p{Cc}\\/:*?"<>|]/gu, "_")}.zip`;
const isKeptBack = (path) => fold(path) === MANIFEST || /^ticks(\/|$)/.test(fold(path));

/** Return the zip's `bytes`, and the `[old, new]` names of files that no zip may hold as they are. */
export async function writeZip({ name, place, files, ticks }) {
  const entries = new Map(); // Data by path.
  const listed = new Map();
  const renamed = [];
  for (const [wanted, { data, ...facts }] of files) {
    const path = pathFor(wanted, [...entries.keys()].map(fold));
    if (path !== wanted) renamed.push([wanted, path]);
    entries.set(path, data);
    listed.set(path, facts);
  }
  const atTop = new Map([...entries].map(([path, data]) => [data, path]));
  const kept = new Map();
  const lay = (file, data, isScript) => {
    if (!isScript && atTop.has(data)) return atTop.get(data);
    if (!kept.has(data)) kept.set(data, `ticks/${kept.size + 1}${file.match(/\.\w{1,8}$/)?.[0] ?? ""}`);
    entries.set(kept.get(data), data);
    return kept.get(data);
  };
  const describe = (tick) => {
    const paths = [...(tick.files ?? [])].map(([file, data]) => [safePath(file), lay(file, data, file === tick.script)]);
    return tick.files ? { ...tick, files: Object.fromEntries(paths) } : tick;
  };
  const described = Object.fromEntries([...ticks].map(([task, tick]) => [task, describe(tick)]));
  const manifest = { format: FORMAT, name, place, files: Object.fromEntries(listed), ticks: described };
  const all = [[MANIFEST, fromText(JSON.stringify(manifest, null, 1))], ...entries];
  return { bytes: await zip(all.map(([path, data]) => [path, decode(data), listed.get(path)?.changed])), renamed };
}

function pathFor(wanted, taken) {
  const path = safePath(isKeptBack(wanted) ? `_${wanted}` : wanted);
  const isUnderAFile = taken.some((other) => fold(path).startsWith(`${other}/`));
  return freeName(isUnderAFile ? path.replaceAll("/", "_") : path, (each) => clashes(each, taken));
}

/** Is this path, in any letter case, one of these folded ones, or the folder of one? */
function clashes(path, others) {
  const folded = fold(path);
  return others.some((other) => other === folded || other.startsWith(`${folded}/`));
}

async function zip(entries) {
  const [biggest, { length }] = entries.reduce((a, b) => (b[1].length > a[1].length ? b : a));
  // Each entry also takes some room for its name, and packing can make it a little longer.
  const size = entries.reduce((sum, [, bytes]) => sum + bytes.length * 1.001 + 2000, 0);
  if (length > MAX_FILE || size > MAX_ZIP || entries.length > MAX_ENTRIES || entries[0][1].length > MAX_MANIFEST) {
    throw new Error(`Your work is too big for one zip. The biggest file is ${biggest}. Make room under Files.`);
  }
  const writer = new ZipWriter(new Uint8ArrayWriter(), { dataDescriptor: false, extendedTimestamp: false });
  for (const [path, bytes, changed] of entries) {
    const level = /\.(png|gif|jpe?g)$/i.test(path) ? 0 : undefined; // These are packed already.
    await writer.add(path, new Uint8ArrayReader(bytes), { level, lastModDate: new Date(changed || Date.now()) });
  }
  return writer.close();
}

/** Return the contents of a Blob that is sound through and through, or throw an error for the pupil. */
export async function readZip(blob) {
  try {
    const entries = await unzip(blob);
    const manifest = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await entries(MANIFEST, MAX_MANIFEST)));
    demand(Number.isInteger(manifest.format) && manifest.format >= 1);
    demand(manifest.format <= FORMAT, NEWER);
    return await contents(manifest, entries);
  } catch (error) {
    throw error instanceof Refusal ? error : new Error(DAMAGED, { cause: error });
  }
}

function demand(fact, message = DAMAGED) {
  if (!fact) throw new Refusal(message);
}

/** Return a function that gives the bytes at a path, as seen from the manifest's folder. */
async function unzip(blob) {
  demand(blob.size <= MAX_ZIP, TOO_BIG);
  const bytes = new Uint8ArrayReader(new Uint8Array(await blob.arrayBuffer()));
  // Some zip programs write UTF-8 names and do not say so.
  const reader = new ZipReader(bytes, { checkCrc32: true, filenameEncoding: "utf-8", filenameValidation: "tolerant" });
  const entries = new Map();
  let [count, size] = [0, 0];
  for await (const entry of reader.getEntriesGenerator()) {
    demand(++count <= MAX_ENTRIES && (size += entry.uncompressedSize) <= MAX_ZIP, TOO_BIG);
    entries.set(entry.filename.normalize("NFC").replaceAll("\\", "/"), entry);
  }
  const manifests = [...entries.keys()].filter((path) => path.split("/").at(-1) === MANIFEST);
  demand(manifests.length, FOREIGN);
  demand(entries.has(MANIFEST) || manifests.length === 1, SEVERAL);
  const folder = entries.has(MANIFEST) ? "" : manifests[0].slice(0, -MANIFEST.length);
  return (path, limit = MAX_FILE) => {
    const entry = entries.get(folder + path.normalize("NFC"));
    demand(entry && !entry.directory);
    demand(entry.uncompressedSize <= limit, TOO_BIG);
    return entry.getData(new Uint8ArrayWriter());
  };
}

const isText = (value) => typeof value === "string";
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isPath = (value) => isText(value) && safePath(value) === value;
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const isTasks = (value) => Array.isArray(value) && value.every(isText);
const optional = (value, test) => value === undefined || value === null || test(value);

async function contents({ name, place, files, ticks }, entries) {
  demand(isText(name) && cleanName(name) && [...name].length <= MAX_NAME && isTable(files) && isTable(ticks));
  demand(optional(place, isTable) && optional(place?.task, isText) && optional(place?.file, isText));
  const cache = new Map();
  const dataAt = async (path) => {
    demand(isPath(path));
    if (!cache.has(path)) cache.set(path, fromBytes(await entries(path)));
    return cache.get(path);
  };
  const found = { name: cleanName(name), place: place ?? {}, files: new Map(), ticks: new Map() };
  const paths = Object.keys(files).map(fold);
  demand(paths.length <= MAX_ENTRIES && paths.every((path, at) => !clashes(path, paths.filter((_, other) => other !== at))));
  for (const [path, facts] of Object.entries(files)) {
    demand(!isKeptBack(path) && isCount(facts.changed) && facts.changed <= MAX_TIME);
    demand(optional(facts.handed_out, isTasks) && optional(facts.step, isCount) && optional(facts.release, isText));
    found.files.set(path, { ...facts, data: await dataAt(path) });
  }
  for (const [task, { release, script, files: needed, handed_out }] of Object.entries(ticks)) {
    if (!script && isText(release)) {
      found.ticks.set(task, { release });
      continue;
    }
    demand(isTable(needed) && isText(script) && Object.hasOwn(needed, script) && optional(handed_out, isTasks));
    const tick = { script, handed_out, files: new Map() };
    for (const [file, path] of Object.entries(needed)) {
      demand(isPath(file));
      tick.files.set(file, await dataAt(path));
    }
    found.ticks.set(task, tick);
  }
  return found;
}
