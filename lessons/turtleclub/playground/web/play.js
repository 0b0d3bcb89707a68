// The page that plays a shared game. It never opens the pupils' work.
import { Controls } from "./controls.js";
import { $ } from "./dom.js";
import { unpack } from "./link.js";
import { Python } from "./python.js";
import { hideQuestion, showQuestion } from "./question.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { joined, tr, translatePage } from "./translate.js";

const NO_PYTHON = tr("Python did not start. Reload the page. If that does not help, try a newer browser.");

function connect(code) {
  const screen = new Screen($("screen"));
  const speaker = new Speaker();
  const controls = new Controls($("game"), $("screen"), (event) => python.send(event));
  const ignore = () => {};
  const listeners = {
    starting: () => ($("loading").hidden = document.body.dataset.state !== "running"),
    ready: () => ($("loading").hidden = isReady = true),
    failed() {
      $("loading").hidden = isReady = true;
      $("title").textContent = NO_PYTHON;
    },
    frame(frame) {
      screen.draw(frame);
      if (!frame.window) return;
      $("title").textContent = document.title = frame.window.title;
      $("game").classList.add("drawn");
      controls.listen(frame.window);
    },
    print({ text }) {
      $("printed").textContent = ($("printed").textContent + text).slice(-4000);
      $("printed").scrollTop = $("printed").scrollHeight;
    },
    ask: (question) => showQuestion(question, (text) => python.send({ type: "answer", text })),
    sound: (sound) => speaker.play(sound),
    busy: ignore,
    note: ignore,
    files: ignore,
    replay: ignore,
  };
  let isReady = false;
  const python = new Python(listeners, () => new Map());

  async function play() {
    document.body.dataset.state = "running";
    $("loading").hidden = isReady;
    $("welcome").hidden = true;
    $("again").hidden = false;
    $("printed").textContent = $("news").textContent = "";
    hideQuestion();
    speaker.hush();
    screen.clearSoon();
    $("game").focus();
    const request = { type: "run", code, name: "game.py", game: null, task: null, onlyPlays: true };
    const end = await python.do(request);
    if (!end) return;
    document.body.dataset.state = "stopped";
    controls.listen(null);
    const { line, message } = end.problem ?? {};
    const wrong = line ? tr("The game went wrong in line {line}.", { line }) : tr("The game went wrong.");
    $("news").textContent = message ? joined(wrong, message) : tr("The game has ended.");
  }

  $("start").onclick = $("again").onclick = play;
  $("look").onclick = () => $("source").showModal();
  $("source-code").textContent = code;
  $("adopt").href = `playground.html${location.search}#game=${location.hash.slice(1)}`;
  $("welcome").hidden = $("look").hidden = $("mute").hidden = false;
  $("start").focus();
}

translatePage();
addEventListener("hashchange", () => location.reload());
unpack(location.hash.slice(1)).then(connect, ({ message }) => ($("news").textContent = message));
