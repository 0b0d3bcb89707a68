// On a lesson page: show whose work is open, their ticks, and the way back to their place.
import { fetchAhead } from "./ahead.js";
import { element } from "./dom.js";
import { Progress } from "./progress.js";
import { Store } from "./store.js";
import { tr } from "./translate.js";
import { MARKS } from "./words.js";
import { Who } from "./who.js";
import { Work } from "./work.js";

const store = new Store();
const work = new Work(store);
const progress = new Progress(work);
const who = new Who(store, work, { show });
const start = document.querySelector(".start a");
const playground = document.querySelector(".masthead a.button");
const first = { start: start?.href, playground: playground.href };
const addressIn = (href) => new URL(href).hash.slice(1);

async function show(id) {
  work.id = null;
  if (id) await work.open(id);
  refresh();
}

function refresh() {
  for (const mark of document.querySelectorAll(".badge")) mark.remove();
  for (const link of document.querySelectorAll(".try a")) showMark(link);
  const link = (address) => new URL(`#${address}`, first.playground).href;
  const game = addressIn(first.playground).split("/")[0];
  const last = game && progress.lastAddress(game);
  playground.href = last ? link(last) : first.playground;
  if (!start) return;
  const next = progress.nextPlace();
  const begun = next && (next.task || !work.isEmpty);
  start.href = begun ? link(next.address) : first.start;
  start.textContent = begun ? goOn(next) : work.id ? tr("Start here") : tr("Start or continue");
  start.onclick = work.id ? null : (event) => (event.preventDefault(), who.ask());
  if (begun && next.task) start.after(element("span", { className: "badge" }, `${next.title}: ${next.task.title}`));
}

function goOn({ task, step, title }) {
  if (!task) return tr("Continue with {title}", { title });
  return step ? tr("Continue at step {step}", { step }) : tr("Continue at exercise {number}", { number: task.number });
}

function showMark(link) {
  const { game, task } = progress.locate(addressIn(link.href));
  const mark = task && progress.mark(game, task);
  if (!mark) return;
  const badge = (text) => element("span", { className: `badge ${mark.replace(" ", "-")}` }, text);
  link.parentElement.previousElementSibling.append(badge(MARKS[mark].long));
  if (mark !== "handed out") document.querySelector(`.contents [href="#${task.anchor}"]`)?.prepend(badge("✓"));
}

/** Return the task whose text something is in. Its "Try it" follows its heading. */
function taskAround(node) {
  let above = node.closest("main > *");
  while (above && !above.matches("h2")) above = above.previousElementSibling;
  const link = above?.nextElementSibling?.querySelector(".try a");
  return link && progress.locate(addressIn(link.href)).task;
}

function noteClick(event) {
  const { target } = event;
  work.noteHelp(taskAround(target), event);
  const question = target.closest("[data-question]");
  const answer = target.closest(".choice > summary")?.querySelector("b").textContent;
  const order = target.matches(".order > button") && question?.querySelector(".order > [role=status]").className;
  if (question && (answer || order)) work.note(`answer/${question.dataset.question}`, answer || order);
}

addEventListener("click", noteClick);
work.addEventListener("change", refresh);
store.open().then(() => who.start());
fetchAhead(first.playground);
