// The course: which game, task and file an address names. contents.py makes the data.
export const { games, reserved } = globalThis.turtleclub;
const CAME_WITH = new RegExp(globalThis.turtleclub.cameWith, "g");
export const OWN = "files"; // In an address, this stands for the pupil's own files.
export const BASICS = "basics.py";

export const inLessons = (page) => globalThis.turtleclubLanguage.folder + page;
export const buildFile = (game) => `my_${game}.py`;
export const wholeFile = (game) => `${game}.py`;
export const stepsOf = (game) => games[game].tasks.filter((task) => task.isStep);
export const ownAddress = (file) => `${OWN}/${encodeURIComponent(file)}`;

/** Return the game whose steps grow this file, if there is one. */
export const builtGame = (file) => Object.keys(games).find((game) => file === buildFile(game) && stepsOf(game).length);

/** Return that game if its steps are typed into an empty file. The others begin with a starter. */
export const typedGame = (file) => (games[builtGame(file)]?.hasStarter ? undefined : builtGame(file));
/** Has this code the line of a build? One from an earlier course has not. */
export const isBuild = (text) => /^[ \t]*BUILDING *=/m.test(text);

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

/** `task` is an address, or the key of a tick. */
export const stepNumber = (game, task) => stepsOf(game).find(({ name, key }) => [key, `${game}/${name}`].includes(task))?.number ?? 0;

// Here a typed file counts its handed-out steps, since they are the first ones. A zip lists them.
export const handedOut = (file, given = 0) => (typedGame(file) ? stepsOf(typedGame(file)).slice(0, given).map(({ key }) => key) : []);
export const givenOf = (file, tasks = []) => (typedGame(file) ? Math.max(0, ...tasks.map((task) => stepNumber(typedGame(file), task))) : 0);

/** Return the words for a task such as tiles/undo, unless it is from an earlier course. */
export function headingOf(key) {
  const { title, tasks } = locate(key);
  const task = tasks.find((each) => each.key === key);
  return task && `${title} ${task.heading}`;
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
    next: (task && tasks.slice(tasks.indexOf(task) + 1).find((each) => !each.dropped && each.brief === task.brief)) ?? null,
    file: task?.file ?? wholeFile(game),
    start: startOf(game, task),
    step: task?.isStep ? task.number : 0,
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
