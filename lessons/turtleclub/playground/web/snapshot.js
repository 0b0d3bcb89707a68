// Half of a snapshot of Python's memory is zeros. Keep only the pages that are not.
const PAGE = 4096; // In words of four bytes.

/** Return `pages`, and a `layout` that has the snapshot's length and then each page's place. */
export function squeeze(snapshot) {
  const words = new Int32Array(snapshot.buffer);
  const places = [];
  for (let at = 0; at < words.length; at++) {
    if (!words[at]) continue;
    places.push((at -= at % PAGE));
    at += PAGE - 1;
  }
  const pages = new Int32Array(places.length * PAGE);
  places.forEach((at, number) => pages.set(words.subarray(at, at + PAGE), number * PAGE));
  return { layout: Int32Array.from([words.length, ...places]).buffer, pages: pages.buffer };
}

/** Return a snapshot that is still empty, and a function that fills it from the pages. */
export function unfold(layout) {
  const [length, ...places] = new Int32Array(layout);
  const words = new Int32Array(length);
  const fill = (pages) => places.forEach((at, number) => words.set(new Int32Array(pages, number * PAGE * 4, Math.min(PAGE, length - at)), at));
  return { snapshot: words.buffer, fill };
}
