// The Share dialog, and a game that comes in by a link.
import { decode } from "./base64.js";
import { button, closer, confirmed, dialog, element } from "./dom.js";
import { saveAs } from "./files.js";
import { pack, unpack } from "./link.js";
import { joined, tr } from "./translate.js";

const PLATFORM = 2024; // The longest link that Google Classroom takes.
const GIFT = "#game=";
const ONLY_HERE = /^(localhost|.*\.localhost|127\..*|0\.0\.0\.0|\[::1\])$/;
const ONLY_NEAR = /^([^.]+|.*\.(local|lan|internal|home\.arpa)|(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+)$/;

/** Return a sentence for each thing that is wrong with a link. */
function doubts(link, code, name) {
  const { protocol, hostname } = location;
  const isHere = protocol === "file:" || ONLY_HERE.test(hostname);
  const words = name.split(/\s+/).filter((word) => word.length > 2);
  const line = code.split("\n").findIndex((text) => text.split(/[^\p{L}\p{M}'-]+/u).some((word) => words.includes(word)));
  return [
    isHere && tr("This link works only on this computer. The site has no address that others can reach. Use the zip."),
    !isHere && ONLY_NEAR.test(hostname) && tr("This link works only inside this network. For home, use the zip."),
    link.length > PLATFORM && tr("This link has {n} characters. Google Classroom takes only {most}. Send it by mail, or use the zip.", { n: link.length, most: PLATFORM }),
    line >= 0 && tr("Your name is in line {line} of your code. Take it out, if strangers may get the link.", { line: line + 1 }),
  ].filter(Boolean);
}

/** `packed` is a promise of what session.py says: the `zip` and its `files`, or a `problem`. */
export async function showShare({ file, code, name, packed }) {
  const notes = element("div", { role: "status" });
  const note = (text) => notes.append(element("p", { className: "card error" }, text));
  const parts = [];
  try {
    const link = new URL(`play.html#${await pack(code)}`, location.href).href;
    const input = element("input", { id: "link", value: link, readOnly: true, onfocus: () => input.select() });
    const copy = button(tr("Copy"), async () => {
      input.select();
      const done = await navigator.clipboard?.writeText(link).then(() => true, () => false);
      if (done || document.execCommand("copy")) copy.textContent = tr("Copied");
    });
    copy.className = "strong";
    const tryIt = element("a", { href: link, target: "_blank" }, tr("Try it"));
    parts.push(element("div", { className: "line-form" }, element("label", {}, tr("A link that plays your game"), input), copy, tryIt));
    doubts(link, code, name).forEach(note);
  } catch (error) {
    note(joined(error.message, tr("Use the zip.")));
  }
  const save = Object.assign(button(tr("Making the zip…")), { id: "take-home", disabled: true });
  const zip = element("p", {}, save, " ", tr("It runs on any computer that has Python."));
  dialog("sharing", tr("Share your game"), ...parts, notes, zip, closer(tr("Close")));
  const end = await packed;
  if (!end?.zip) return zip.replaceChildren(joined(tr("I cannot make a zip."), end?.problem?.message ?? tr("Try again.")));
  if (end.files.length) note(tr("Your game needs {names}. A link holds only the code. Use the zip.", { names: end.files.join(", ") }));
  Object.assign(save, { textContent: tr("Save a zip"), disabled: false, onclick: () => saveAs(file.replace(/py$/, "zip"), decode(end.zip)) });
}

/** Take a shared game out of the page's address, if there is one. */
export function takeGift() {
  if (!location.hash.startsWith(GIFT)) return "";
  const fragment = location.hash.slice(GIFT.length);
  history.replaceState(null, "", "#");
  return fragment;
}

/** Ask, and then put it in a new file. Return that file's name. */
export async function acceptGift(fragment, work, files) {
  const code = await unpack(fragment);
  const text = tr("Someone else wrote it. Once you run it here, it can read and change your pictures and your own programs. So read it first.");
  if (!(await confirmed(tr("Add this game to your files?"), text, tr("No"), tr("Add it")))) return;
  files.needRoom();
  const taken = [...work.neighbors().keys()].map((each) => each.toLowerCase());
  let name = "shared_game.py";
  for (let number = 2; taken.includes(name); number++) name = `shared_game_${number}.py`;
  work.edit(name, code);
  return name;
}
