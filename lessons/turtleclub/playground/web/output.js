// The pane under the game: what a program prints or asks, its errors, and check results.
import { fromText } from "./base64.js";
import { $, button, choice, element } from "./dom.js";
import { hideQuestion, showQuestion } from "./question.js";
import { nextLink } from "./tasks.js";
import { joined, tr } from "./translate.js";

// Older output scrolls away.
const MAX_PRINT = 20_000;
const MAX_LINES = 500;
export const UNCHECKED = tr("I could not check this");

export class Output {
  #editor;
  #following = true; // Is the pane scrolled to its end?
  #top = 0;
  #frame;
  #status;
  memo = null; // The error or the verdict that is shown, for showAgain().

  constructor(editor) {
    this.#editor = editor;
    $("output").onscroll = ({ target }) => {
      const { scrollTop, clientHeight, scrollHeight } = target;
      if (scrollTop + clientHeight > scrollHeight - 30) this.#following = true;
      else if (scrollTop < this.#top) this.#following = false;
      this.#top = scrollTop;
    };
    addEventListener("resize", () => this.#fit());
  }

  clear() {
    this.memo = null;
    $("printed").textContent = "";
    $("messages").replaceChildren();
    this.#following = true;
    this.endQuestion();
    this.#editor.mark(0);
    showScene(null);
  }

  print(text) {
    const lines = ($("printed").textContent + text).slice(-MAX_PRINT).split("\n");
    $("printed").textContent = lines.slice(-MAX_LINES).join("\n");
    // Scrolling lays the text out. Once a frame is enough, however fast a loop prints.
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = null;
      if (this.#following) $("output").scrollTop = $("output").scrollHeight;
    });
  }

  ask(question, reply) {
    showQuestion(question, (text) => {
      this.#fit();
      reply(text);
    });
    this.#reveal();
  }

  endQuestion() {
    hideQuestion();
    this.#fit();
  }

  note(text) {
    if ($("messages").lastChild?.textContent !== text) this.#card("tip", "", text);
    this.#reveal();
  }

  /** Say what is going on for as long as it lasts. Empty text ends it. */
  status(text) {
    this.#status?.remove();
    this.#status = text ? this.#card("tip", "", text) : null;
    this.#fit();
  }

  showAgain(memo, here) {
    if (memo?.outcomes) this.verdict(memo.verdict, memo.outcomes, here);
    else if (memo) this.problem(memo.problem, memo.title);
  }

  problem(problem, title = "") {
    if (problem.line) this.memo = { problem, title };
    this.#problem(problem, title);
    this.#reveal();
  }

  /** Return a function that shows an error which is not in the pupil's code. */
  refuse(title) {
    // Behind a dialog, the output cannot be seen.
    return ({ message }) => ($("pupils") ? choice(title, message, tr("OK")) : this.problem({ message }, title));
  }

  /** Show the checker's verdict. `outcomes` are those that count, each with its task. */
  verdict({ problem, warnings }, outcomes, here) {
    this.memo = { verdict: { problem, warnings }, outcomes };
    if (problem) this.#problem(problem, outcomes.length ? tr("Your code starts, but goes wrong") : tr("Your code does not run yet"));
    if (here.task && outcomes.length && (!problem || outcomes[0].done)) this.#one(outcomes[0], here);
    else if (!here.task && outcomes.length) this.#list(outcomes, here, problem);
    else if (!problem) this.#card("good", tr("Your code runs"), tr("Pick a step or an exercise at the top to check more."));
    if (here.task?.brief && outcomes.length && !problem) this.#project(outcomes, here);
    for (const warning of warnings) this.#problem(warning, tr("Watch out!"), "tip");
    this.#reveal();
  }

  #one({ status, done, handedOut, message, problem, scene }, here) {
    if (!done) {
      if (problem) this.#problem(problem, tr("Not yet"));
      else this.#card("tip", status === "unchecked" ? UNCHECKED : tr("Not yet"), message);
      showScene(problem?.scene ?? scene);
    } else if (handedOut) {
      this.#card("tip", tr("This step works, but it was handed out"), element("span", {}, tr("To earn its tick, press Reset and type it yourself."), " ", nextLink(here)));
    } else {
      this.#card("good", tr("Done. Well done!"), nextLink(here));
    }
  }

  #project(outcomes, here) {
    const isFinished = outcomes.every(({ done }) => done);
    const words = tr("To hand it in, press Save my work. To show it at home, press Share.");
    const card = isFinished ? this.#card("good", tr("Your project is finished!"), words) : this.#card("tip", tr("Your milestones"), "");
    card.append(checklist([...outcomes].sort((a, b) => a.task.number - b.task.number), here));
  }

  #list(outcomes, here, problem) {
    const failed = !problem && outcomes.find((outcome) => outcome.problem);
    if (failed) this.#problem(failed.problem, tr("It went wrong in {heading}", { heading: failed.task.heading }));
    const count = tr("{done} of {all} done", { done: outcomes.filter((outcome) => outcome.done).length, all: outcomes.length });
    // Beside an error and its picture, there is no room for the list.
    if (problem || failed) this.#card("tip", count, "");
    else if (outcomes[0].task.brief) this.#project(outcomes, here);
    else this.#card("good", joined(tr("Your code runs."), count), "").append(checklist(outcomes, here));
  }

  #problem({ message, file, line, code, scene }, title, kind = "error") {
    // A line in another file is not in the editor.
    const go = file ? element("b", {}, tr("In {file}, line {line}", { file, line })) : button(tr("Line {line}", { line }), () => this.#editor.goTo(line));
    this.#card(kind, title, message, line ? element("p", { className: "where" }, go, element("code", {}, code.trim())) : "");
    if (kind !== "error") return;
    if (line && !file) this.#editor.mark(line);
    showScene(scene);
  }

  #card(kind, title, words, above = "") {
    const heading = title && element("h3", {}, title);
    const text = typeof words === "string" ? paragraphs(words) : [element("p", {}, words)];
    const card = element("div", { className: `card ${kind}` }, heading, above, ...text);
    $("messages").append(card);
    if ($("messages").children.length > 20) $("messages").firstChild.remove();
    return card;
  }

  /** Take as much room from the game as the messages need. */
  #fit() {
    const needed = $("results").firstElementChild.offsetHeight + $("ask").offsetHeight + $("messages").offsetHeight;
    $("results").style.setProperty("--needed", `${needed + ($("printed").textContent ? 60 : 14)}px`);
  }

  #reveal() {
    this.#fit();
    const first = $("ask").hidden ? $("messages") : $("ask");
    $("output").scrollTop = first.offsetTop;
    // On a narrow screen the page scrolls. A game that is running stays where it is.
    if (document.body.dataset.state !== "running") $("results").scrollIntoView({ block: "nearest" });
  }
}

function checklist(outcomes, { game }) {
  const rows = outcomes.map(({ task, status, done }) => {
    const link = element("a", { href: `#${game}/${task.name}` }, task.heading);
    const mark = { done: `✓ ${tr("done")}`, unchecked: tr("not checked") }[status] ?? tr("not yet");
    return element("li", { className: done ? "done" : "" }, element("b", {}, mark), link);
  });
  return element("ul", { className: "ticks" }, ...rows);
}

/** Lines that start with four spaces are a board or code, whose columns must line up. */
function paragraphs(message) {
  const parts = message.split(/((?:^ {4}.*\n?)+)/m);
  const make = (part, at) => (at % 2 ? element("pre", {}, part.replace(/^ {4}/gm, "")) : element("p", {}, part));
  return parts.map(make).filter((node) => node.textContent);
}

/** Show the window that the checker saw, and what it did. The picture holds a pupil's text, so it stays an image. */
function showScene(scene) {
  $("play").classList.toggle("seen", Boolean(scene));
  if (!scene) return;
  $("scene-picture").src = `data:image/svg+xml;base64,${fromText(scene.svg)}`;
  $("scene-moves").replaceChildren(...scene.moves.map((move) => element("li", {}, move)));
  $("scene-story").hidden = !scene.moves.length;
  $("scene-story").scrollTop = $("scene-story").scrollHeight; // The last move matters most.
}
