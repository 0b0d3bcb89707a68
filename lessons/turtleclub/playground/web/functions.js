// Find and swap the functions in a pupil's code. It need not be valid Python.
const GIVEN = new RegExp(globalThis.turtleclub.givenLine, "gm");

/** Return each function's `name`, and where its text is: `from` its def, past its `head` line, `to` its end. */
export function functionsIn(text) {
  const found = text.matchAll(/^(def +(\w+).*)(?:\n(?:[ \t]*\n|#.*\n)*[ \t]+\S.*)*/gm);
  return [...found].map(({ 0: all, 1: head, 2: name, index }) => ({ name, from: index, head: index + head.length, to: index + all.length }));
}

/** Of two with one name, Python uses the last. */
const functionIn = (text, name) => functionsIn(text).findLast((each) => each.name === name);

export function textOf(text, name) {
  const found = functionIn(text, name);
  return found ? text.slice(found.from, found.to) : "";
}

/** Put a whole function in the place of the one with its name, or else above the first. */
export function withFunction(text, code) {
  const old = functionIn(text, functionsIn(code)[0].name);
  const from = (old ?? functionsIn(text)[0])?.from ?? text.length;
  return text.slice(0, from) + code.trimEnd() + (old ? "" : "\n\n\n") + text.slice(old?.to ?? from);
}

/** Has it just a docstring, comments and `pass`? */
export function isEmpty(text, name) {
  const [head, ...lines] = textOf(text, name).split("\n");
  return Boolean(head) && lines.every((line) => /^(pass)? *(#.*|""".*""")?$/.test(line.trim()));
}

export const hasGiven = (text) => text.search(GIVEN) >= 0;

/** Did a step come with this code? A later step's mark on the same function counts too. */
export function isGiven(text, step, steps) {
  const marked = [...text.matchAll(GIVEN)].map(([, number]) => steps[number - 1]);
  return marked.some((other) => other?.function === step.function && other.number >= step.number);
}
