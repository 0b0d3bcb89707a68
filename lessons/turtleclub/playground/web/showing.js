// The questions that show work: whose it is, and which of two versions goes on.
import { choice, element } from "./dom.js";
import { games, headingOf } from "./places.js";
import { tr, trMany } from "./translate.js";

const MOST_LINES = 12;
const WHEN = new Intl.DateTimeFormat(globalThis.turtleclubWords && document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

export const when = (time) => WHEN.format(time);

/** Return the numbered lines of a text that another does not have. */
export function linesOnlyIn(text, other) {
  const known = new Set(other.split("\n"));
  return text.split("\n").flatMap((line, at) => (known.has(line) || !line.trim() ? [] : [[at + 1, line]]));
}

export function excerpt(lines, most = MOST_LINES) {
  const shown = lines.slice(0, most).map(([number, line]) => `${String(number).padStart(3)}  ${line.slice(0, 200)}`);
  const more = lines.length > most ? [`     ${tr("and {n} more", { n: lines.length - most })}`] : [];
  return element("pre", { className: "excerpt" }, [...shown, ...more].join("\n"));
}

export const picture = (name, data) =>
  /\.(png|gif)$/i.test(name) ? element("img", { className: "thumb", src: `data:image/png;base64,${data}`, alt: name }) : "";

function overview(name, work) {
  const ours = Object.values(games).map(({ script }) => script).join("\n");
  const typed = [...work.under("code/")].filter(([file]) => work.hasWork(file)).sort(([, a], [, b]) => b.changed - a.changed);
  const scripts = typed.slice(0, 2).flatMap(([file, { text, changed }]) => {
    const own = linesOnlyIn(text, ours);
    return [element("p", {}, element("b", {}, file), changed ? `, ${when(changed)}` : ""), excerpt((own.length ? own : linesOnlyIn(text, "")).slice(-4))];
  });
  const others = [...typed.slice(2).map(([file]) => file), ...work.under("file/").keys()];
  const ticks = [...work.under("tick/").keys()].map((task) => headingOf(task) ?? task);
  const line = (title, items) => (items.length ? element("p", {}, `${title} (${items.length}): ${items.slice(0, 4).join(", ")}${items.length > 4 ? ", …" : ""}`) : "");
  const title = element("h3", {}, name ? tr("The work of {name}", { name }) : tr("Work with no name"));
  return element("section", { className: "shown" }, title, ...scripts, line(tr("Other files"), others), line(tr("Ticks"), ticks));
}

/** `works` are pairs of a name and a Work. Return true, false, or nothing after Escape. */
export async function isYours(text, works) {
  const shown = works.map(([name, work]) => overview(name, work));
  const yes = tr("Yes, it is mine");
  const answer = await choice(tr("Is this work yours?"), [text, ...shown], tr("No, it is not mine"), yes);
  return answer ? answer === yes : undefined;
}

/** Return "here", "there", or null after Escape. `other` names where the second version is from. */
export async function whichVersion({ path, sides }, other) {
  const titles = [tr("On this computer"), other];
  const parts = sides.map((side, at) => {
    const body = !side ? tr("It has been deleted.") : !side.lines ? trMany("{n} byte", "{n} bytes", { n: side.bytes }) : side.lines.length ? tr("Only this one has:") : tr("It has no lines of its own.");
    const view = side?.lines?.length ? excerpt(side.lines) : side?.data ? picture(path, side.data) : "";
    return element("section", { className: "shown" }, element("h3", {}, titles[at]), element("p", {}, body), view);
  });
  const answer = await choice(tr("Which {path} do you want?", { path }), [tr("They are not the same. I keep the other one under Earlier."), ...parts], ...titles);
  return ["here", "there"][titles.indexOf(answer)] ?? null;
}
