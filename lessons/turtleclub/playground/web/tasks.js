// Show the place in the course: the two lists, the task's text, and the link to its lesson.
import { $, element } from "./dom.js";
import { BASICS, OWN, games, inLessons, ownAddress } from "./places.js";
import { tr } from "./translate.js";
import { MARKS } from "./words.js";

const GROUPS = { build: tr("Build it"), exercises: tr("Exercises") }; // By the page that a task is on.
const option = (value, text) => element("option", { value }, text);

let shown; // What the lists were last made from.

/** `markOf(task)` is a key of MARKS, or nothing. */
export function showLists(here, markOf, ownFiles) {
  const facts = JSON.stringify([here.address, here.tasks.map(markOf), ownFiles]);
  if (facts === shown) return;
  shown = facts;
  const titles = Object.entries(games).map(([game, { title }]) => option(game, title));
  $("games").replaceChildren(...titles, option(OWN, tr("My own files")));
  $("games").value = here.game ?? OWN;
  const own = [...new Set([BASICS, here.file, ...ownFiles])].sort();
  $("tasks").replaceChildren(...(here.game ? taskOptions(here, markOf) : own.map((file) => option(file, file))));
  $("tasks").value = here.game ? (here.task?.name ?? "") : here.file;
  const mark = here.task && markOf(here.task);
  $("task-done").hidden = !mark;
  $("task-done").textContent = MARKS[mark]?.long ?? "";
  $("task-done").className = `badge ${mark?.replace(" ", "-")}`;
}

function taskOptions({ tasks, task: open }, markOf) {
  const groups = Object.entries(GROUPS).map(([page, label]) => {
    const group = tasks.filter((task) => task.page === page && (!task.dropped || task === open));
    const options = group.map((task) => option(task.name, MARKS[markOf(task)]?.listed(task.heading) ?? task.heading));
    return options.length ? element("optgroup", { label }, ...options) : "";
  });
  return [option("", tr("The whole game")), ...groups];
}

/** Return the address of what is picked in the list of tasks. */
export function picked({ game }) {
  return game ? [game, $("tasks").value].filter(Boolean).join("/") : ownAddress($("tasks").value);
}

export function nextLink({ game, next }, className = "") {
  return next ? element("a", { className, href: `#${game}/${next.name}` }, tr("Next: {heading}", { heading: next.heading })) : "";
}

function lessonOf({ game, task }) {
  if (task) return `${game}/${task.page}.html#${task.anchor}`;
  if (game) return `${game}/index.html`;
  return "index.html";
}

export function showTask(here) {
  const { task } = here;
  document.title = `${task?.heading ?? here.title} · ${tr("Playground")} · Turtle Club`;
  document.body.dataset.task = task?.isStep ? "step" : "";
  $("task").hidden = !task;
  $("lesson").href = inLessons(lessonOf(here));
  scrollTo(0, 0); // On a narrow screen, the task is at the top of a long page.
  if (!task) return;
  $("task-title").textContent = task.heading;
  // Next may have been pressed, and is about to go. The keyboard goes on at the new text.
  const focused = document.activeElement?.matches("#task-text a, #messages a");
  $("task-text").innerHTML = task.html; // The lesson's own words, made with the site.
  $("task-text").append(element("p", {}, nextLink(here, "button")));
  $("task-text").scrollTo(0, 0);
  for (const copy of $("task-text").querySelectorAll(".rung button.copy")) {
    copy.replaceWith(element("button", { className: "put" }, tr("Put it in my file")));
  }
  for (const copy of $("task-text").querySelectorAll("button.copy")) copy.hidden = false;
  if (focused) $("task-text").focus({ preventScroll: true });
}
