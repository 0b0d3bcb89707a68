// Words that more than one part of the site shows.

/** For each mark of a task: its badge, and its line in a list. */
export const MARKS = {
  done: { long: "✓ Done", listed: (heading) => `✓ ${heading}` },
  "old tick": { long: "✓ Old tick", listed: (heading) => `✓ ${heading} (old tick)` },
  "handed out": { long: "Handed out", listed: (heading) => `${heading} (handed out)` },
};

/** The label for each `why` of an earlier version. */
export const WHY = {
  typed: "Before you typed over it",
  reset: "Before Reset",
  jump: "Before you got a step's code",
  help: "Before you took help",
  file: "Before you opened a file",
  opened: "Before you opened a zip",
  zip: "From a zip",
  tab: "From another tab",
  back: "Before you brought back another",
  deleted: "Before you deleted it",
  program: "Before your program changed it",
  undone: "Before Undo",
};
