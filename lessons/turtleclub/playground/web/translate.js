// Put sentences into the pupil's language. language.js has loaded its words, unless it is English.
const words = () => globalThis.turtleclubWords;
const lookUp = (text) => (words() && Object.hasOwn(words().texts, text) ? words().texts[text] : text);
const fill = (text, blanks) => text.replace(/\{(\w+)\}/g, (whole, name) => blanks[name] ?? whole);

/** tr("I opened {name}.", { name }) */
export const tr = (text, blanks = {}) => fill(lookUp(text), blanks);

/** The same for a sentence about `blanks.n` things. Above 99, a plural goes by the last two digits. */
export function trMany(one, several, blanks) {
  const [forms, { n }] = [lookUp(one), blanks];
  if (!Array.isArray(forms)) return fill(n === 1 ? one : several, blanks);
  return fill(forms[words().plurals[n < 100 ? n : 100 + (n % 100)]], blanks);
}

/** Put sentences one after the other. Some Chinese signs have their own space. */
export const joined = (...sentences) =>
  sentences.filter(Boolean).reduce((all, next) => all + (/(^|[。！？：；）])$/.test(all) ? "" : " ") + next, "");

/** Translate the page as its HTML file has it. builders/translating/sources.py finds the same texts. */
export function translatePage() {
  if (!words()) return;
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.parentElement.matches("script, style")) node.data = node.data.replace(/\S(.*\S)?/s, lookUp);
  }
  for (const name of ["title", "aria-label", "alt"]) {
    for (const each of document.querySelectorAll(`[${name}]`)) each.setAttribute(name, lookUp(each.getAttribute(name)));
  }
}
