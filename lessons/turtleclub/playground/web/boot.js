// In the worker: start Pyodide with the tool loaded, from a snapshot of its memory if there is one.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";
import { squeeze, unfold } from "./snapshot.js";

const MAX_MEMORY = 512 * 2 ** 20;

// The page sends the files one by one, and work on each begins when it is here.
const files = new Map();

function slot(name) {
  if (!files.has(name)) {
    const made = {};
    made.promise = new Promise((resolve) => (made.resolve = resolve));
    files.set(name, made);
  }
  return files.get(name);
}

export const give = (name, buffer) => slot(name).resolve(buffer);
const take = (name) => slot(name).promise.finally(() => files.delete(name));

/** Make a list that grows for ever a MemoryError, before it takes the tab down. */
function limitMemory() {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 65536 > MAX_MEMORY) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

/**
 * WebAssembly's garbage collection crashes some releases of iOS 18 (pyodide/pyodide 5670). Pyodide needs it
 * for two small modules only, and does without them if they do not compile.
 */
function refuseSmallModules() {
  const { Module, compile, CompileError } = WebAssembly;
  const usesIt = (bytes) => /trampoline_call|JsvError_Check/.test(new TextDecoder().decode(bytes.slice(0, 500)));
  const refuse = (bytes) => {
    if (usesIt(bytes)) throw new CompileError("This could crash Safari.");
    return bytes;
  };
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(refuse(bytes)) });
  WebAssembly.compile = async (bytes) => compile(refuse(bytes));
}

function load(module, layout) {
  // Pyodide fetches its files. They come from the page, and nothing else may be fetched.
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    if (!["pyodide.asm.wasm", "python_stdlib.zip"].includes(name)) throw new TypeError("The playground has no network.");
    return { ok: true, arrayBuffer: () => take(name) };
  };
  // Pyodide asks for the snapshot first, but reads it last. It sets itself up while the pages come.
  const { snapshot, fill } = layout ? unfold(layout) : {};
  return new Promise((resolve, reject) => {
    // If this failed, Pyodide would only write to the console, and wait for ever.
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(module, imports).then((instance) => ({ instance, module }), reject);
    loadPyodide({
      indexURL: "file:///",
      lockFileContents: { info: lock.info, packages: {} },
      createPyodideModule,
      fsInit: (FS) => Promise.all([install(FS, Boolean(layout)), take("pages").then(fill)]).catch(reject),
      _makeSnapshot: !layout,
      _loadSnapshot: snapshot,
    }).then(resolve, reject);
  });
}

/** A snapshot holds no files, so each start writes them. precompile.py says how they are packed. */
async function install(FS, isLoaded) {
  const bytes = new Uint8Array(await take("club"));
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  const folders = new Set();
  for (const [path, size] of Object.entries(sizes)) {
    const [folder, data] = [path.replace(/[^/]+$/, ""), bytes.subarray(at, (at += size))];
    if (isLoaded && path.endsWith(".pyc")) continue;
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, data, { canOwn: true });
  }
}

export async function boot() {
  limitMemory();
  const isSafari = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);
  if (isSafari && !("Suspending" in WebAssembly)) refuseSmallModules(); // Safari 27 has both JSPI and the cure.
  const [module, layout] = await Promise.all([take("pyodide.asm.wasm").then(WebAssembly.compile), take("layout")]);
  const pyodide = await load(module, layout);
  if (!layout) {
    // No pupil's code has run yet, and Python knows none of the worker's functions.
    pyodide.runPython("from turtleclub.playground import session; session.prepare()");
    const made = squeeze(pyodide.makeMemorySnapshot());
    postMessage(made, Object.values(made));
  }
  return pyodide;
}
