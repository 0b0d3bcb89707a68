// Draw the frames of frames.py, as SVG: it is sharp at any size, and its text is text.
import { decode } from "./base64.js";

function make(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) node.setAttribute(name, attributes[name]);
  node.append(...children);
  return node;
}

const path = (tenths) => `M${tenths.map((value) => value / 10).join(" ")}`;

const SHAPES = {
  polygon: ([tenths, fill, outline, width]) =>
    make("path", { d: `${path(tenths)}z`, fill: fill || "none", stroke: outline || "none", "stroke-width": width }),

  line: ([tenths, fill, , width]) =>
    make("path", { d: path(tenths), fill: "none", stroke: fill, "stroke-width": Math.max(width, 1) }),

  text([x, y, anchor, step, lines, fill, [family, pixels, bold, italic, decoration]]) {
    const rows = lines.map((line, row) => make("tspan", { x, y: y + row * step }, line));
    const node = make("text", { fill, "text-anchor": anchor, "font-size": pixels }, ...rows);
    if (bold) node.setAttribute("font-weight", "bold");
    if (italic) node.setAttribute("font-style", "italic");
    if (decoration) node.setAttribute("text-decoration", decoration);
    if (family !== "Arial") {
      const like = /cour|mono|consol/i.test(family) ? "monospace" : "Arial, sans-serif";
      node.style.fontFamily = `${JSON.stringify(family)}, ${like}`;
    }
    return node;
  },

  image([[left, top, right, bottom], number, [width, height], [x0, y0, x1, y1]], pictures) {
    const place = { x: left, y: top, width: right - left, height: bottom - top };
    const viewBox = `${x0} ${y0} ${x1 - x0} ${y1 - y0}`;
    const whole = viewBox === `0 0 ${width} ${height}`;
    return make(
      "svg",
      { ...place, viewBox, preserveAspectRatio: "none" },
      ...(whole ? [] : [make("rect", { width, height, fill: "white" })]),
      make("image", { href: pictures.get(String(number)), width, height }),
    );
  },
};

export class Screen {
  #svg;
  #nodes = new Map(); // By the item's number. An item that is not visible has none.
  #order = [];
  #pictures = new Map();
  #stale = false;

  constructor(svg) {
    this.#svg = svg;
  }

  clear() {
    this.#svg.replaceChildren();
    this.#nodes.clear();
    this.#order = [];
    for (const address of this.#pictures.values()) URL.revokeObjectURL(address);
    this.#pictures.clear();
    this.#stale = false;
  }

  /** Keep the old picture until the next run's first frame, so that nothing flashes. */
  clearSoon() {
    this.#stale = true;
  }

  get stale() {
    return this.#stale;
  }

  draw({ window, pictures = {}, items = {}, order }) {
    if (this.#stale) this.clear();
    if (window) {
      const [width, height] = window.size;
      this.#svg.setAttribute("viewBox", `${-width / 2} ${-height / 2} ${width} ${height}`);
      this.#svg.style.background = window.background;
      this.#svg.style.setProperty("--shape", width / height);
    }
    for (const [number, data] of Object.entries(pictures)) {
      const type = data.startsWith("R0lG") ? "image/gif" : "image/png";
      this.#pictures.set(number, URL.createObjectURL(new Blob([decode(data)], { type })));
    }
    for (const [name, shape] of Object.entries(items)) {
      const old = this.#nodes.get(+name);
      if (shape) {
        const node = SHAPES[shape[0]](shape.slice(1), this.#pictures);
        old?.replaceWith(node);
        this.#nodes.set(+name, node);
      } else {
        old?.remove();
        this.#nodes.delete(+name);
      }
    }
    if (order) this.#forgetAllBut(order);
    this.#arrange();
  }

  #forgetAllBut(order) {
    const kept = new Set((this.#order = order));
    for (const [number, node] of this.#nodes) {
      if (!kept.has(number)) {
        node.remove();
        this.#nodes.delete(number);
      }
    }
  }

  /** Put the nodes in order from the bottom to the top, and move as few as is easy. */
  #arrange() {
    let next = this.#svg.firstChild;
    for (const number of this.#order) {
      const node = this.#nodes.get(number);
      if (!node) continue;
      if (node === next || node === next?.nextSibling) next = node.nextSibling;
      else this.#svg.insertBefore(node, next);
    }
  }
}
