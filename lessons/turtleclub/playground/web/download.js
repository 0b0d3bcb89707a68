// Load Python's files. They come as scripts, because file:// allows nothing else.
import { decode } from "./base64.js";
import { element } from "./dom.js";

const NONCE = document.currentScript.nonce; // See play.html.

/** Return each file as a Blob, by name. `progress` is told the share that is here. */
export async function download(parts, progress) {
  const pieces = {};
  window.turtleclubPart = (name, number, text) => {
    (pieces[name] ??= [])[number] = decode(text);
  };
  let count = 0;
  progress(0);
  await Promise.all(parts.map((src) => load(src).then(() => progress(++count / parts.length))));
  const files = {};
  await Promise.all(
    Object.entries(pieces).map(async ([name, list]) => {
      const stream = new Blob(list).stream().pipeThrough(new DecompressionStream("gzip"));
      files[name] = await new Response(stream).blob();
    }),
  );
  return files;
}

function load(src) {
  return new Promise((resolve, reject) => {
    const script = element("script", { src, nonce: NONCE, onload: () => resolve(script.remove()) });
    script.onerror = () => reject(new Error(`${src} did not load`));
    document.head.append(script);
  });
}
