// Keep Python's files, and its memory as it is after a start, for the next visit.
// Whatever goes wrong here costs only time. The pupil's work is in another database.
import { result } from "./request.js";

const NAME = "turtleclub-cache";
const PATIENCE = 3000; // Milliseconds. After that, going on without the cache is the better bet.
const ROOM = 300e6; // Bytes that must be free, so that the cache never crowds out work.

// The parts' names follow their contents. The memory also holds facts about the browser.
const stamp = (parts) =>
  JSON.stringify([parts, navigator.userAgent, "Suspending" in WebAssembly, Intl.DateTimeFormat().resolvedOptions().timeZone]);

/** Damaged memory could start, and then give wrong verdicts. crypto.subtle is missing on plain http. */
export function checksum(buffer) {
  const words = new Int32Array(buffer, 0, buffer.byteLength >> 2);
  const add = (sum, value) => Math.imul(sum ^ (sum >>> 15) ^ value, 16777619);
  let sum = buffer.byteLength;
  for (let at = 0; at < words.length; at++) sum = add(sum, words[at]);
  return new Uint8Array(buffer, words.byteLength).reduce(add, sum);
}

const soon = (promise) => Promise.race([promise, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);

async function use(mode, action) {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore("start");
  const database = await result(request);
  try {
    return await result(action(database.transaction("start", mode).objectStore("start")));
  } finally {
    database.close();
  }
}

async function read(parts) {
  const found = await use("readonly", (table) => table.get("python"));
  return found && (found.stamp === stamp(parts) ? found : forget());
}

/** Return the `files` and their `checksums`, by name, if any were kept for this download. */
export const recall = (parts) => soon(read(parts).catch(forget));

export async function keep(parts, files) {
  try {
    const { quota, usage } = (await navigator.storage?.estimate?.()) ?? {};
    if (quota - usage < ROOM) return;
    const checksums = {};
    for (const name in files) checksums[name] = checksum(await files[name].arrayBuffer());
    await use("readwrite", (table) => table.put({ stamp: stamp(parts), files, checksums }, "python"));
  } catch {
    // The next visit starts as this one did.
  }
}

export async function forget() {
  try {
    await soon(result(indexedDB.deleteDatabase(NAME)));
  } catch {
    // Storage is refused, so there is nothing to forget.
  }
}
