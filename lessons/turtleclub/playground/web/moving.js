// Turn a pupil's work into the contents of a zip, and join a zip's contents to the work that is here.
import { fromText, toText } from "./base64.js";
import { freeName } from "./names.js";
import { builtGame, isCode, isOwn, locate, stepsOf } from "./places.js";
import { Progress } from "./progress.js";
import { isUntouched } from "./work.js";

const stepNumber = (game, task) => Number(task?.match(new RegExp(`^${game}/step(\\d+)$`))?.[1] ?? 0);

/** Here a file counts its handed-out steps, since they are always the first ones. A zip lists them. */
function listed(file, given) {
  return given ? Array.from({ length: given }, (_, at) => `${builtGame(file)}/step${at + 1}`) : undefined;
}

function counted(file, tasks) {
  const game = builtGame(file);
  return game ? Math.min(stepsOf(game).length, Math.max(0, ...(tasks ?? []).map((task) => stepNumber(game, task)))) : 0;
}

export function pack(work, name) {
  const files = new Map();
  for (const [file, { text, changed, step, given, release }] of work.under("code/")) {
    if (!work.hasWork(file) && !given && !isOwn(file)) continue;
    files.set(file, { data: fromText(text), changed, step, release, handed_out: listed(file, given) });
  }
  // A program may have written a file with the name of some code.
  for (const [file, facts] of work.under("file/")) files.set(freeName(file, (each) => files.has(each)), facts);
  const ticks = [...work.under("tick/").keys()].sort().map((task) => {
    const { given, ...tick } = work.tick(task);
    return [task, { ...tick, handed_out: listed(tick.script, given) }];
  });
  const progress = new Progress(work);
  const address = progress.lastAddress();
  const here = address && progress.locate(address);
  const place = here ? { task: here.task ? here.address : undefined, file: here.file } : undefined;
  return { name, place, files, ticks: new Map(ticks) };
}

/** Return the `address` to go to, if any, and the files that are `newer` here, or were `replaced`. */
export function unpack(work, { place, files, ticks }) {
  const latest = (records) => Math.max(0, ...records.map(({ changed }) => changed));
  const typed = [...work.under("code/")].filter(([file]) => work.hasWork(file)).map(([, code]) => code);
  const isLater = latest([...files.values()]) >= latest([...typed, ...work.under("file/").values()]);
  const wasSaved = work.get("unsaved") === undefined;
  const result = { newer: [], replaced: [] };
  work.together(() => {
    for (const [task, { handed_out, ...tick }] of ticks) {
      if (work.tick(task)?.files) continue;
      work.putTick(task, tick.files ? { ...tick, given: counted(tick.script, handed_out) } : tick);
    }
    for (const [name, facts] of files) {
      const text = isCode(name) ? toText(facts.data) : null;
      const code = text !== null && { text, changed: facts.changed, ...reached(name, facts, place, ticks) };
      const fate = code ? joinCode(work, name, code) : joinFile(work, name, facts);
      result[fate]?.push(name);
    }
    if (isLater) result.address = takePlace(work, place);
  });
  // What has just come out of a file is in a file.
  if (wasSaved) work.set("unsaved", undefined);
  return result;
}

/** The class pack does not say which step a file has reached, but its ticks and its place do. */
function reached(file, { step, release, handed_out }, place, ticks) {
  const game = builtGame(file);
  if (!game) return {};
  const given = counted(file, handed_out);
  const shown = Math.max(given + 1, ...[place.task, ...ticks.keys()].map((task) => stepNumber(game, task)));
  return { step: Math.min(step || shown, stepsOf(game).length), given, ...(release && { release }) };
}

function joinCode(work, file, code) {
  const old = work.code(file);
  const differs = work.hasWork(file) && old.text !== code.text;
  if (work.hasWork(file) && code.changed <= old.changed) {
    work.keep(file, code);
    return differs && !isUntouched(file, code) && "newer";
  }
  work.replace(file, code);
  return differs && "replaced";
}

function joinFile(work, name, { data, changed }) {
  const old = work.get(`file/${name}`);
  if (!old) return work.set(`file/${name}`, { data, changed });
  if (old.data === data) return;
  const [winner, loser] = changed > old.changed ? [{ data, changed }, old] : [old, { data, changed }];
  const aside = freeName(name, (each) => each === name || (work.get(`file/${each}`) ?? loser).data !== loser.data);
  work.set(`file/${name}`, winner);
  work.set(`file/${aside}`, loser);
  return winner === old ? "newer" : "replaced";
}

function takePlace(work, { task, file }) {
  const progress = new Progress(work);
  const finished = builtGame(file) && progress.hasBuilt(builtGame(file)) && builtGame(file);
  const here = locate(task ?? (finished || (file ? progress.addressOf(file) : "")));
  if (!(task || file) || here.lost) return;
  if (here.shared && file && progress.hasChoice(here.game)) {
    progress.choose(here.game, builtGame(file) === here.game ? file : here.file);
  }
  progress.remember(here);
  return here.address;
}
