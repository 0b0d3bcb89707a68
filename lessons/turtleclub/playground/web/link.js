// The link to a game. docs/sharing.md has its format.
import { decode, fromBytes } from "./base64.js";
import { tr } from "./translate.js";

const VERSION = 1;
const MAX_LINK = 100_000; // Characters after the #.
const MAX_CODE = 200_000; // Bytes, as for any file.
const TOO_BIG = tr("This game is too big for a link.");
const DAMAGED = tr("This link is damaged. Its end may be cut off. Ask for all of it again.");
const NEWER = tr("This link was made by a newer Turtle Club, so this page cannot read it.");

/** Return what goes after the #. */
export async function pack(code) {
  const blob = new Blob([code]);
  if (blob.size > MAX_CODE) throw new Error(TOO_BIG);
  const bytes = await new Response(blob.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const text = fromBytes(new Uint8Array(bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (text.length + 4 > MAX_LINK) throw new Error(TOO_BIG);
  // A chat program would leave a last - or _ out of the link.
  return `${VERSION}.${text}.z`;
}

/** Return the code, or throw an error that says why there is none. */
export async function unpack(fragment) {
  if (!fragment) throw new Error(tr("There is no game in this link. Ask for all of it again."));
  if (fragment.length > MAX_LINK) throw new Error(TOO_BIG);
  if (parseInt(fragment.match(/^\d+(?=\.)/)) > VERSION) throw new Error(NEWER);
  const parts = [];
  let size = 0;
  try {
    const [, text] = fragment.match(/^1\.([\w-]+)\.z/);
    const bytes = decode(text.replaceAll("-", "+").replaceAll("_", "/"));
    // Small pieces go in, so that little can come out before it is counted.
    let at = 0;
    const pull = (into) => (at < bytes.length ? into.enqueue(bytes.slice(at, (at += 512))) : into.close());
    const reader = new ReadableStream({ pull }).pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let part; size <= MAX_CODE && !(part = await reader.read()).done; size += part.value.length) parts.push(part.value);
    if (size <= MAX_CODE) return new TextDecoder("utf-8", { fatal: true }).decode(await new Blob(parts).arrayBuffer());
  } catch {
    throw new Error(DAMAGED);
  }
  throw new Error(TOO_BIG);
}
