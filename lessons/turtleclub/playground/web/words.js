// Words that more than one part of the site shows.
import { tr } from "./translate.js";

/** For each mark of a task: its badge, and its line in a list. */
export const MARKS = {
  done: { long: `✓ ${tr("Done")}`, listed: (heading) => `✓ ${heading}` },
  "old tick": { long: `✓ ${tr("Old tick")}`, listed: (heading) => `✓ ${tr("{heading} (old tick)", { heading })}` },
  "handed out": { long: tr("Handed out"), listed: (heading) => tr("{heading} (handed out)", { heading }) },
};

/** The label for each `why` of an earlier version. */
export const WHY = {
  typed: tr("Before you typed over it"),
  reset: tr("Before Reset"),
  jump: tr("Before you got a step's code"),
  help: tr("Before you took help"),
  file: tr("Before you opened a file"),
  opened: tr("Before you opened a zip"),
  zip: tr("From a zip"),
  tab: tr("From another tab"),
  back: tr("Before you brought back another"),
  deleted: tr("Before you deleted it"),
  program: tr("Before your program changed it"),
  undone: tr("Before Undo"),
};
