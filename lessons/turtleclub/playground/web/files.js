// The Files dialog, and the files that lie beside the code: pictures, and what programs have saved.
import { decode, encode } from "./base64.js";
import { askText, button, closer, confirmed, dialog, element, textForm } from "./dom.js";
import { isOwn } from "./places.js";
import { joined, tr } from "./translate.js";

const MAX_FILES = 100; // These two are as in home.py.
const MAX_BYTES = 5_000_000;
const MAX_PHOTO_BYTES = 40_000_000;
const SIDE = 1000; // A photo is shrunk to this many pixels.

export function saveAs(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Turtle reads only PNG and GIF, so make a PNG of any other picture. */
async function usable(file) {
  const head = await file.slice(0, 4).text();
  const native = head.endsWith("PNG") || head === "GIF8";
  // Not every computer knows a type for a phone's photos.
  if (!native && !file.type.startsWith("image/") && !/\.(hei[cf]|avif)$/i.test(file.name)) return file;
  if (file.size > MAX_PHOTO_BYTES) return file;
  const picture = await createImageBitmap(file).catch(() => {
    throw new Error(tr("I cannot read the picture {name}. Save it as a PNG or a JPEG.", { name: file.name }));
  });
  const longest = Math.max(picture.width, picture.height);
  if (native && file.size <= MAX_BYTES && longest <= 5 * SIDE) return file;
  const shrink = (length) => Math.ceil(length * Math.min(1, SIDE / longest));
  const canvas = element("canvas", { width: shrink(picture.width), height: shrink(picture.height) });
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  return new File([png], `${file.name.replace(/\.\w+$/, "")}.png`, { type: png.type });
}

export class Files {
  #work;
  #editing;
  #visit;
  #box;

  /** `visit(file)` puts a file of code in the editor. */
  constructor(work, editing, visit) {
    this.#work = work;
    this.#editing = editing;
    this.#visit = visit;
  }

  /** Add a file that the pupil chose, and return what to say about it. */
  async add(chosen) {
    const file = await usable(chosen);
    const name = file.name.normalize("NFC");
    if (file.size > MAX_BYTES) throw new Error(tr("{name} is too big. I keep files of up to {most} MB.", { name, most: MAX_BYTES / 1e6 }));
    const [data, old] = [await encode(file), this.#work.get(`file/${name}`)];
    if (!old) this.needRoom();
    if (old && old.data !== data) {
      const text = tr("You have another file with this name. I keep it under Earlier.");
      if (!(await confirmed(tr("Replace {name}?", { name }), text, tr("Keep the old one"), tr("Replace it")))) return "";
    }
    this.#work.put(name, { blob: { data } }, "file");
    const quoted = JSON.stringify(name);
    return joined(
      tr("{name} is now next to your code.", { name }),
      file.type.startsWith("image") && tr("In Tiles, write PICTURE = {quoted}", { quoted }),
      file.type.endsWith("wav") && tr("To hear it, write sound.play({quoted})", { quoted }),
    );
  }

  needRoom() {
    if (this.#work.neighbors().size >= MAX_FILES) {
      throw new Error(tr("I keep up to {most} files. Delete one first, under Files.", { most: MAX_FILES }));
    }
  }

  show() {
    const work = this.#work;
    const kept = [...work.under("code/").keys()].filter((file) => isOwn(file) || work.hasWork(file));
    const programs = [...new Set([...kept, this.#editing.here.file])].sort().map((file) => this.#program(file));
    const others = [...work.under("file/").keys()].sort().map((name) => this.#other(name));
    const list = (title, rows) => (rows.length ? [element("h3", {}, title), element("ul", { className: "rows" }, ...rows)] : []);
    const form = textForm(tr("Name for a new file"), "", tr("Make it"), (typed) => {
      const name = work.newFileName(typed);
      this.needRoom();
      work.edit(name, "");
      this.#open(name);
    });
    form.querySelector("input").setAttribute("autocapitalize", "off");
    const parts = [...list(tr("Your code"), programs), form, ...list(tr("Pictures and other files"), others)];
    this.#box = dialog("file-dialog", tr("Files"), ...parts, closer(tr("Close")));
  }

  #open(file) {
    this.#box.close();
    this.#visit(file);
  }

  #program(file) {
    const open = button(file, () => this.#open(file), tr("Open {file}", { file }));
    open.className = "name";
    const text = () => this.#work.code(file)?.text ?? this.#editing.editor.text;
    const own = isOwn(file) && this.#work.code(file);
    return element(
      "li",
      {},
      open,
      own ? button(tr("Rename"), () => this.#rename(file), tr("Rename {file}", { file })) : "",
      own ? button(tr("Delete"), () => this.#deleteProgram(file), tr("Delete {file}", { file })) : "",
      button(tr("Download"), () => saveAs(file, text()), tr("Download {file}", { file })),
    );
  }

  async #rename(file) {
    const question = { title: tr("Rename {file}", { file }), label: tr("New name"), value: file, action: tr("Rename it") };
    const name = await askText(question, (typed) => this.#work.newFileName(typed));
    if (!name) return;
    this.#work.rename(file, name);
    if (file === this.#editing.here.file) await this.#visit(name);
    this.show();
  }

  async #deleteProgram(file) {
    if (!(await confirmed(tr("Delete {file}?", { file }), tr("For a while, Earlier can bring it back."), tr("Keep it"), tr("Delete it")))) return;
    this.#work.replace(file, undefined, "deleted");
    if (file === this.#editing.here.file) await this.#visit(this.#work.ownFiles()[0]);
    this.show();
  }

  #other(name) {
    const remove = async () => {
      if (!(await confirmed(tr("Delete {name}?", { name }), tr("For a while, Earlier can bring it back."), tr("Keep it"), tr("Delete it")))) return;
      this.#work.put(name, { code: this.#work.code(name) }, "deleted");
      this.show();
    };
    return element(
      "li",
      {},
      element("span", { className: "name" }, name),
      button(tr("Delete"), remove, tr("Delete {name}", { name })),
      button(tr("Download"), () => saveAs(name, decode(this.#work.get(`file/${name}`).data)), tr("Download {name}", { name })),
    );
  }
}
