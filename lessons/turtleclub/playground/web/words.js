// Words that more than one part of the site shows.

/** For each mark of a task: its badge, and its line in a list. */
export const MARKS = {
  done: { long: "✓ Done", listed: (heading) => `✓ ${heading}` },
  "old tick": { long: "✓ Old tick", listed: (heading) => `✓ ${heading} (old tick)` },
  "handed out": { long: "Handed out", listed: (heading) => `${heading} (handed out)` },
};
