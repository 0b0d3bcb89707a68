// The Earlier dialog: the old versions of the open file, those that earned ticks, and deleted files.
import { button, closer, dialog, element } from "./dom.js";
import { isOwn } from "./places.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** `bringBack` is given the version that the pupil picks. */
export function showEarlier(work, progress, here, bringBack) {
  const row = (title) => (version) => {
    const { text } = version.code;
    const summary = element("summary", {}, `${title(version)} (lines: ${text.trimEnd().split("\n").length})`);
    const code = element("details", {}, summary, element("pre", { tabIndex: 0 }, text));
    const back = button("Bring back", () => (box.close(), bringBack(version)), `Bring back ${title(version)}`);
    return element("li", {}, code, back);
  };
  const earlier = work.earlier();
  const deleted = earlier.filter(({ file }) => file !== here.file && isOwn(file) && !work.code(file));
  const lists = {
    "Before a change": earlier.filter(({ file }) => file === here.file).map(row(({ kept }) => WHEN.format(kept))),
    "When it earned a tick": progress.passedVersions(here).map(row(({ task }) => task.heading)),
    "Deleted files": deleted.map(row(({ file, kept }) => `${file}, ${WHEN.format(kept)}`)),
  };
  const parts = Object.entries(lists).flatMap(([title, rows]) =>
    rows.length ? [element("h3", {}, title), element("ul", { className: "rows" }, ...rows)] : [],
  );
  const words = parts.length
    ? "The code that you have now is kept too."
    : "There are none yet. I keep one when you earn a tick, and before Reset or Open changes your code.";
  const box = dialog("versions", `Earlier versions of ${here.file}`, element("p", {}, words), ...parts, closer("Close"));
}
