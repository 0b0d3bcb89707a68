// The Earlier dialog: old versions of files, those that earned ticks, and ticks from an earlier course.
import { toText } from "./base64.js";
import { button, closer, dialog, element } from "./dom.js";
import { headingOf } from "./places.js";
import { excerpt, linesOnlyIn, picture, when } from "./showing.js";
import { tr } from "./translate.js";
import { WHY } from "./words.js";

/** Say how some code differs from what its file has now. */
function difference(text, now) {
  const [own, lacking] = [linesOnlyIn(text, now), linesOnlyIn(now, text)];
  if (own.length) return excerpt(own, 3);
  return element("p", { className: "small" }, lacking.length ? tr("Your code now has lines that this one has not: {n}.", { n: lacking.length }) : tr("It has the same lines as your code now."));
}

/** `bringBack` is given the version that the pupil picks. */
export function showEarlier(work, progress, here, bringBack) {
  const row = (title, version) => {
    const { file, code, blob } = version;
    const whole = code && element("details", {}, element("summary", {}, tr("Show all its code")), element("pre", { tabIndex: 0 }, code.text));
    const now = file === here.file ? progress.text(here) : (work.code(file)?.text ?? "");
    const parts = code ? [difference(code.text, now), whole] : [picture(file, blob.data)];
    const back = button(tr("Bring back"), () => (box.close(), bringBack(version)), tr("Bring back {title}", { title }));
    return element("li", {}, element("div", { className: "version" }, element("b", {}, title), ...parts), back);
  };
  const label = ({ why, kept }) => [WHY[why] ?? tr("Before a change"), when(kept)].join(", ");
  const [own, others] = [true, false].map((wanted) => work.earlier().filter(({ file }) => (file === here.file) === wanted));
  const retired = [...work.under("tick/").keys()].filter((task) => !headingOf(task)).map((task) => {
    const { script, files } = work.tick(task);
    const text = files && toText(files.get(script));
    return text ? row(`✓ ${task}`, { file: script, code: { text } }) : element("li", {}, `✓ ${task}`);
  });
  const lists = {
    [here.file]: own.map((version) => row(label(version), version)),
    [tr("When it earned a tick")]: progress.passedVersions(here).map((version) => row(version.task.heading, version)),
    [tr("Other files, and deleted ones")]: others.map((version) => row(`${version.file}: ${label(version)}`, version)),
    [tr("Ticks from an earlier course")]: retired,
  };
  const parts = Object.entries(lists).flatMap(([title, rows]) =>
    rows.length ? [element("h3", {}, title), element("ul", { className: "rows" }, ...rows)] : [],
  );
  const words = parts.length
    ? tr("Each shows the lines that your code now does not have. If you bring one back, I keep the other too.")
    : tr("There are none yet. I keep one when you earn a tick, and before anything replaces your code.");
  const box = dialog("versions", tr("Earlier versions"), element("p", {}, words), ...parts, closer(tr("Close")));
}
