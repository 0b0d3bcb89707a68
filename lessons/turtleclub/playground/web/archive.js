// Write the hand-in zip, as docs/hand-in.md describes it. This must work without Python.
// Python reads it, and has all the rules.
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter, configure } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { decode, fromText } from "./base64.js";

configure({ useWebWorkers: false });

export const zipName = (name) => `Turtle Club - ${name.replace(/[\p{Cc}\\/:*?"<>|]/gu, "_")}.zip`;

/** Return the bytes of a zip. `stored` has what lies at each of the manifest's paths, in base64. */
export async function writeZip({ manifest, stored }) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { dataDescriptor: false, extendedTimestamp: false });
  for (const [path, data] of [["turtleclub.json", fromText(JSON.stringify(manifest, null, 1))], ...Object.entries(stored)]) {
    const level = /\.(png|gif|jpe?g)$/i.test(path) ? 0 : undefined; // These are packed already.
    const lastModDate = new Date(manifest.files[path]?.changed || Date.now());
    await writer.add(path, new Uint8ArrayReader(decode(data)), { level, lastModDate });
  }
  return writer.close();
}
