// The course: which game, task and file an address names. contents.py makes the data.
export const { games, reserved } = globalThis.turtleclub;
const CAME_WITH = new RegExp(globalThis.turtleclub.cameWith, "g");
export const OWN = "files"; // In an address, this stands for the pupil's own files.
export const BASICS = "basics.py";

export const buildFile = (game) => `my_${game}.py`;
export const wholeFile = (game) => `${game}.py`;
export const stepsOf = (game) => games[game].tasks.filter((task) => task.given);
export const ownAddress = (file) => `${OWN}/${encodeURIComponent(file)}`;

/** Return the game whose steps grow this file, if there is one. */
export const builtGame = (file) => Object.keys(games).find((game) => file === buildFile(game) && stepsOf(game).length);

/** Return the game and the first task that use this file, if the course has it. */
export function userOf(file) {
  for (const [game, { tasks }] of Object.entries(games)) {
    if (file === wholeFile(game)) return { game, task: null };
    const task = tasks.find((each) => each.file === file);
    if (task) return { game, task };
  }
}

/** Return the step that a catch-up file says it came with, or 0. */
export const cameWith = (text = "") => Math.max(0, ...[...text.matchAll(CAME_WITH)].map(([, step]) => Number(step)));

export const stepNumber = (game, task) => stepsOf(game).find(({ name }) => `${game}/${name}` === task)?.number ?? 0;

// Here a file counts its handed-out steps, since they are always the first ones. A zip lists them.
export const handedOut = (file, given = 0) =>
  builtGame(file) ? stepsOf(builtGame(file)).slice(0, given).map(({ name }) => `${builtGame(file)}/${name}`) : [];
export const givenOf = (file, tasks = []) => (builtGame(file) ? Math.max(0, ...tasks.map((task) => stepNumber(builtGame(file), task))) : 0);

/** Return the words for a task such as tiles/undo, unless it is from an earlier course. */
export function headingOf(key) {
  const { title, task, address } = locate(key);
  return task && address === key ? `${title} ${task.heading}` : undefined;
}

export const isOwn = (file) => !userOf(file);
export const isCode = (name) => /^[^/]+\.py$/.test(name);
export const startOf = (game, task) => task?.start ?? games[game].script;

/** Return the place for an address like tiles/undo or files/basics.py. */
export function locate(address) {
  const [wanted, name] = address.split("/");
  if (wanted === OWN) return ownPlace(name);
  const game = Object.hasOwn(games, wanted) ? wanted : Object.keys(games)[0];
  const { tasks, title } = games[game];
  const task = tasks.find((each) => each.name === name) ?? null;
  return {
    address: task ? `${game}/${task.name}` : game,
    game,
    title,
    tasks,
    task,
    next: (task && tasks[tasks.indexOf(task) + 1]) ?? null,
    file: task?.file ?? wholeFile(game),
    start: startOf(game, task),
    step: task?.given ? task.number : 0,
    shared: !task || task.shared, // Is it in the file that the exercises share?
    lost: Boolean(wanted && (wanted !== game || (name && !task))),
  };
}

function ownPlace(name) {
  const file = new URLSearchParams(`name=${name || BASICS}`).get("name");
  if (!isCode(file) || !isOwn(file)) return { ...ownPlace(), lost: true };
  const nothing = { game: null, tasks: [], task: null, next: null, start: "", step: 0, shared: false, lost: false };
  return { ...nothing, address: ownAddress(file), title: file, file };
}
