// Start workers with Python in them, from the cache or the download.
// This script comes first on the page, so that the first start runs beside the page's own.
import { checksum, forget, keep, recall } from "./cache.js";
import { download } from "./download.js";
import { tr } from "./translate.js";

const PARTS = JSON.parse(document.currentScript.dataset.parts);
const PATIENCE = 120_000; // Milliseconds for Python to start, once it has its files.
// On file://, a module worker starts from a data: address and from no other. Such a worker
// also has no way to the pupils' storage. Its first message is its code, worker.js.
const FIRST = "onmessage = ({ data }) => (0, eval)(new TextDecoder().decode(data.buffer))";
const FILES = ["worker.js", "pyodide.asm.wasm", "layout", "python_stdlib.zip", "club", "pages"]; // As they are needed.

let files; // As Blobs, by name. After the first start, the two of snapshot.js are among them.
let checksums; // If the files are from the cache.
let firstStart;

/** Python's loading, on the page. A start from the cache is over before it is worth a word. */
function showProgress(share) {
  document.getElementById("loading").classList.add("slow");
  document.getElementById("progress").value = share * 0.8;
  document.getElementById("loading-text").textContent = share < 1 ? `${tr("Loading Python…")} ${Math.round(share * 100)}%` : tr("Starting Python…");
}

async function fill(worker, useCache) {
  if (!files && useCache) ({ files, checksums } = (await recall(PARTS)) ?? {});
  if (!files) await parsed; // On a slow network, the editor goes first.
  files ??= await download(PARTS, showProgress);
  // In WebKit, the worker could not read a Blob.
  const reads = FILES.map((name) => files[name]?.arrayBuffer().catch(() => null));
  for (const name of FILES) {
    const buffer = await reads.shift();
    if (buffer === null || (checksums && checksum(buffer) !== checksums[name])) throw new Error(`${name} is damaged`);
    worker.postMessage({ type: "file", name, buffer }, buffer ? [buffer] : []);
  }
}

async function attempt(useCache) {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(FIRST)}`, { type: "module" });
  const ready = new Promise((resolve, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message ?? "the worker did not start"));
    // These messages all come before a pupil's program has run, so none can be made up by one.
    worker.onmessage = ({ data }) => {
      if (data.pages) return setTimeout(remember, 500, data); // The first picture goes first.
      const { type, reason } = JSON.parse(data);
      type === "ready" ? resolve() : reject(new Error(reason));
    };
    fill(worker, useCache).then(() => setTimeout(reject, PATIENCE, new Error("it takes too long")), reject);
  });
  await ready.catch((error) => {
    worker.terminate();
    throw error;
  });
  return worker;
}

function remember({ layout, pages }) {
  keep(PARTS, Object.assign(files, { layout: new Blob([layout]), pages: new Blob([pages]) }));
}

async function start() {
  if (!globalThis.WebAssembly) throw new Error("WebAssembly is switched off");
  try {
    return await attempt(true);
  } catch (error) {
    if (!checksums && !files?.pages) throw error;
    files = checksums = undefined;
    forget();
    return attempt(false);
  }
}

const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
firstStart = start();
firstStart.catch(() => {}); // python.js will hear of it.

/** Return a promise of a worker that is ready for its first job. */
globalThis.turtleclubWorker = () => {
  const started = firstStart ?? (showProgress(1), start());
  firstStart = null;
  return started;
};
