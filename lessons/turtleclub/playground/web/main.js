// The playground page: join the parts, and give each button its job.
import { forget } from "./cache.js";
import { $, button, closeDialogs, confirmed } from "./dom.js";
import { showEarlier } from "./earlier.js";
import { Editing, notice, retireNotice } from "./editing.js";
import { Files } from "./files.js";
import { RUN, RUN_FOR_ARIA, keyName } from "./keys.js";
import { Opening } from "./opening.js";
import { Output } from "./output.js";
import { OWN, buildFile, inLessons, isOwn, ownAddress, reserved, userOf, wholeFile } from "./places.js";
import { Progress } from "./progress.js";
import { Runner } from "./runner.js";
import { Saving } from "./saving.js";
import { acceptGift, showShare, takeGift } from "./sharing.js";
import { Store } from "./store.js";
import { bookmark } from "./tab.js";
import { picked, showLists, showTask } from "./tasks.js";
import { tr, translatePage } from "./translate.js";
import { Who } from "./who.js";
import { Work } from "./work.js";

translatePage();
let gift = takeGift(); // It waits until we know who is here.
const store = new Store(forget);
const work = new Work(store);
const progress = new Progress(work);
const editing = new Editing(work, progress);
const output = new Output(editing.editor);
const runner = new Runner(output, work);
const files = new Files(work, editing, visit);
const who = new Who(store, work, { show: showPupil, insists: true, actions, join: (id) => opening.joinTo(id).then(showJoined) });
const saving = new Saving(store, work, who);
const opening = new Opening(work, who, (request) => runner.move(request));

/** Return the playground's own buttons for the question of who is here. */
function actions() {
  return [
    button(tr("Open my zip"), () => $("chooser").click()),
    button(tr("Open my folder"), () => $("folder-chooser").click()),
    who.id && work.get("undo") && button(tr("Some work is not mine"), undoJoin),
  ];
}

async function showPupil(id) {
  // Empty work may be work that has just been removed, so that is shown anew.
  const stays = id === work.id && !work.isEmpty;
  // No key may reach the last pupil's code from now on.
  document.body.classList.toggle("nobody", !id || !stays);
  if (!id) closeDialogs();
  if (!id) await runner.reset();
  if (!id || stays) return;
  // The last pupil's program must end first, or it could save its files among the next one's.
  const before = editing.here;
  const isSame = id === work.id;
  if (before) await runner.reset();
  editing.close();
  await work.open(id);
  if (id !== who.id) return; // Another has come meanwhile.
  document.body.classList.remove("nobody");
  saving.show();
  const fresh = before?.game ? `${before.game}${before.step ? "/step1" : ""}` : "";
  const address = ((!before || isSame) && location.hash.slice(1)) || (progress.lastAddress() ?? fresh);
  const isKnown = address === progress.lastAddress();
  history.replaceState(null, "", `#${address}`);
  show(address);
  const mark = bookmark();
  bookmark(null);
  goOn(mark);
  if (!before && !mark && !who.name && !work.isEmpty && !$("notice").textContent) {
    notice(tr("This work has no name on it. Do others use this computer?"), [tr("Add your name"), () => who.ask()]);
  }
  if (gift) openGift();
  else if (!isKnown) settle();
}

async function openGift() {
  const fragment = gift;
  gift = "";
  const file = await acceptGift(fragment, work, files).catch(output.refuse(tr("I cannot open that game")));
  if (file) visit(file);
}

function share() {
  const { here, editor } = editing;
  showShare({ file: here.file, code: editor.text, name: who.name ?? "", packed: runner.share(here, editor.text) });
}

function markPlace() {
  if (!who.id || !editing.here) return;
  const { file, address } = editing.here;
  const view = { folded: document.body.classList.contains("folded"), read: $("task-text").scrollTop };
  bookmark({ id: work.id, file, address, given: work.code(file)?.given, editor: editing.editor.memo, output: output.memo, ...view });
}

/** Back from the lesson: put all as it was, unless the pupil or the code is another by now. */
function goOn(mark) {
  const { here, editor } = editing;
  const isSame = mark?.id === work.id && mark.file === here.file && mark.given === work.code(here.file)?.given;
  if (!isSame || mark.editor.doc !== editor.text) return;
  if (mark.address === here.address) {
    fold(mark.folded);
    $("task-text").scrollTop = mark.read;
    output.showAgain(mark.output, here);
  }
  editor.memo = mark.editor;
}

function fold(folded) {
  document.body.classList.toggle("folded", folded);
  $("fold").setAttribute("aria-expanded", !folded);
  $("fold").textContent = folded ? tr("Show") : tr("Hide");
}

function show(address) {
  const here = progress.locate(address);
  runner.reset();
  showTask(here);
  editing.show(here);
  showMarks();
  output.clear();
  if (here.lost) output.note(tr("I do not know that link. Pick a game and a task at the top."));
}

function showMarks() {
  const { here } = editing;
  if (here) showLists(here, (task) => progress.mark(here.game, task), work.ownFiles());
}

async function settle(asking = editing.settle()) {
  if (await asking) show(editing.here.address);
}

/** Go to an address at once, and ask nothing. */
function goTo(address) {
  if (address !== location.hash.slice(1)) history.pushState(null, "", `#${address}`);
  show(address);
}

function followAddress() {
  const wanted = progress.locate(location.hash.slice(1));
  if (!who.id || !editing.here || (wanted.address === editing.here.address && !wanted.lost)) return;
  show(location.hash.slice(1));
  settle();
}

/** Put a file of code in the editor. With no file, go back to the course. */
function visit(file) {
  const { game } = userOf(file) ?? {};
  const whole = game && (file === wholeFile(game) || (file === buildFile(game) && progress.hasBuilt(game)));
  if (whole && progress.hasBuilt(game)) progress.choose(game, file);
  goTo(whole ? game : file ? progress.addressOf(file) : OWN);
}

function run() {
  retireNotice();
  runner.run(editing.here, editing.editor.text);
}

async function check() {
  retireNotice();
  const attempt = progress.attempt(editing.here);
  const end = await runner.check(attempt);
  if (!end?.verdict) return;
  const outcomes = progress.record(attempt, end);
  output.verdict(end.verdict, outcomes, attempt.here);
  if (!who.name && outcomes.some(({ done, handedOut }) => done && !handedOut)) {
    notice(tr("Put your name on your work, so that it stays yours."), [tr("Add your name"), () => who.ask()]);
  }
}

function showJoined({ address, words, canUndo } = {}) {
  if (!words) return;
  goTo(address ?? editing.here.address);
  notice(words, canUndo && [tr("Undo"), undoJoin]);
}

async function undoJoin() {
  if (!(await opening.undo().catch(output.refuse(tr("I cannot undo that")))) || !who.id) return;
  show(editing.here.address);
  notice(tr("That is undone. A file that you have changed since stays. All others are under Earlier."));
}

async function open(file) {
  // A question that is showing is about the code as it was.
  if (who.id) closeDialogs();
  if (/\.zip$/i.test(file.name)) {
    showJoined(await opening.open(file));
  } else if (file.name === "turtleclub.json") {
    const text = tr("Your computer has unpacked your zip. Pick the folder that this file is in.");
    if (await confirmed(tr("Open the whole folder?"), text, tr("Cancel"), tr("Pick the folder"))) $("folder-chooser").click();
  } else if (!who.id) {
    throw new Error(tr("This is not a zip. Say who you are first, and then press Open."));
  } else if (/\.pyw?(\.txt)?$/i.test(file.name)) {
    await openCode(file);
  } else {
    const words = await files.add(file);
    if (words) output.note(words);
  }
}

async function openCode(file) {
  const opened = await runner.read(file);
  if (!opened) return;
  const stem = file.name.normalize("NFC").replace(/( ?\(\d+\))?\.pyw?(\.txt)?$/i, "");
  const own = `${reserved.includes(stem.toLowerCase()) || !isOwn(`${stem}.py`) ? "own_" : ""}${stem || "own"}.py`;
  const there = work.code(own) ? progress.locate(ownAddress(own)) : progress.homeOf(opened, own);
  if (!there.game && !work.code(own)) files.needRoom();
  if (!(await editing.mayOpen(file.name, opened.text, there))) return;
  const old = progress.open(there, opened);
  goTo(there.address);
  editing.tell(file.name === there.file ? tr("I opened {name}.", { name: file.name }) : tr("I opened {name} as {file}.", { name: file.name, file: there.file }), old);
}

function connect() {
  const save = () => saving.save().then((words) => words && notice(words), output.refuse(tr("I cannot save your work")));
  $("run").onclick = run;
  $("stop").onclick = () => runner.stop();
  $("check").onclick = check;
  $("replay").onclick = () => runner.replay();
  $("share").onclick = share;
  $("reset").onclick = () => editing.reset();
  $("other-file").onclick = () => settle(editing.chooseFile());
  $("earlier").onclick = () =>
    showEarlier(work, progress, editing.here, (version) => {
      if (version.code && version.file !== editing.here.file) visit(version.file);
      editing.bringBack(version);
    });
  $("save").onclick = $("save-now").onclick = save;
  $("files").onclick = () => files.show();
  $("open").onclick = () => $("chooser").click();
  $("chooser").onchange = async () => {
    const chosen = [...$("chooser").files];
    $("chooser").value = "";
    output.clear();
    for (const file of chosen) await open(file).catch(output.refuse(tr("I cannot open {name}", { name: file.name })));
  };
  $("folder-chooser").onchange = async () => {
    const chosen = [...$("folder-chooser").files];
    $("folder-chooser").value = "";
    await opening.open(chosen).then(showJoined, output.refuse(tr("I cannot open that folder")));
  };
  $("games").onchange = () => (location.hash = progress.lastAddress($("games").value) ?? $("games").value);
  $("tasks").onchange = () => (location.hash = picked(editing.here));
  $("task-text").onclick = (event) => {
    const { target } = event;
    work.noteHelp(editing.here.task, event);
    if (target.matches("button.put")) editing.takeHelp([target.closest("figure").querySelector("code").textContent]);
  };
  $("fold").onclick = () => fold(!document.body.classList.contains("folded"));
  $("run").title = keyName(RUN);
  $("welcome").append(tr("Press Run, or {keys}.", { keys: keyName(RUN) }));
  $("home").href = inLessons("index.html");
  $("run").setAttribute("aria-keyshortcuts", RUN_FOR_ARIA);
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
    if (event.key === "Enter" && !event.repeat) run();
    // Ctrl+S is a habit, and the browser would offer to save the page.
    if (event.key === "Enter" || event.key === "s") event.preventDefault();
  });
  addEventListener("hashchange", followAddress);
  addEventListener("pagehide", markPlace);
  work.addEventListener("change", showMarks);
}

document.body.toggleAttribute("data-began");
store.open().then(async () => {
  connect();
  await who.start();
  document.body.inert = false;
});
