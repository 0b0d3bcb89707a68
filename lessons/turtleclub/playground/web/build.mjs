// Run by bundle.py, in a copy of this folder. It fills out/.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const common = { bundle: true, minify: true, metafile: true, outdir: "out", target: "es2022" };
const results = await Promise.all([
  build({ ...common, entryPoints: ["launch.js", "main.js", "play.js", "reading.js", "playground.css"], format: "iife" }),
  build({ ...common, entryPoints: ["worker.js"], format: "iife", external: ["node:*", "ws"], define: { "import.meta.url": '"file:///"' } }),
]);
const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
const packages = inputs.flatMap((path) => path.match(/(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/) ?? []);
writeFileSync("out/packages.json", JSON.stringify([...new Set(packages)].sort()));
copyFileSync("node_modules/pyodide/pyodide.asm.wasm", "out/pyodide.asm.wasm");

// Only Pyodide's own Python can compile modules for Pyodide.
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", process.cwd());
try {
  pyodide.runPython(readFileSync("precompile.py", "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
