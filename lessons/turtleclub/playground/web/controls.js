// Turn the mouse, fingers and keys into Tk's events.
import { $, button } from "./dom.js";
import { keyName } from "./keys.js";
import { tr } from "./translate.js";

// Tk's names for the keys that type nothing. events.py names the rest by what they type.
const KEYS = {
  ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right", Enter: "Return",
  Backspace: "BackSpace", PageUp: "Prior", PageDown: "Next", CapsLock: "Caps_Lock", NumLock: "Num_Lock",
  ScrollLock: "Scroll_Lock", PrintScreen: "Print", ContextMenu: "Menu", AltGraph: "ISO_Level3_Shift",
};
const SIDED = { Shift: "Shift", Control: "Control", Alt: "Alt", Meta: "Super" };
const BUTTONS = [[1, 1], [4, 2], [2, 3]]; // The browser's bit, and Tk's number.

/** The modifiers that are down, as the bits of a Tk event's state. */
function stateOf(event) {
  if (event.getModifierState("AltGraph")) return Number(event.shiftKey);
  const lock = event.getModifierState("CapsLock");
  return event.shiftKey + 2 * lock + 4 * event.ctrlKey + 8 * event.altKey + 64 * event.metaKey;
}

export class Controls {
  #send;
  #tab = false; // Does the program use Tab?
  #live = false;
  #keys = []; // Those that the program has bound, such as "Up" and "Control-z".
  #buttons = 0;
  #held = new Map(); // Tk's name for each key that is down, by its place on the keyboard.
  #escapes = 0; // How often in a row Escape has been pressed.

  constructor(game, svg, send) {
    this.#send = (event) => this.#live && send({ type: "event", ...event });
    const point = (event) => {
      const toScreen = svg.getScreenCTM();
      if (!toScreen || !event.isPrimary) return;
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
      const where = { x: Math.round(x), y: -Math.round(y), state: stateOf(event) };
      // A second button comes as a move. One that went down elsewhere is not the game's.
      const [before, now] = [this.#buttons, this.#buttons || event.type === "pointerdown" ? event.buttons : 0];
      this.#buttons = now;
      if (now === before) this.#send({ name: "<Motion>", ...where, moved: true });
      for (const [bit, number] of BUTTONS) {
        if ((now ^ before) & bit) this.#send({ name: `<Button${now & bit ? "" : "Release"}-${number}>`, ...where });
      }
    };
    svg.onpointerdown = (event) => {
      svg.setPointerCapture(event.pointerId);
      point(event);
    };
    svg.onpointerup = svg.onpointermove = svg.onpointercancel = point;
    svg.oncontextmenu = (event) => this.#live && event.preventDefault();
    game.onkeydown = (event) => this.#down(event);
    game.onkeyup = (event) => {
      // A Mac does not tell of the keys that come up while Cmd is down.
      for (const code of event.key === "Meta" ? this.#held.keys() : [event.code]) this.#up(code, stateOf(event));
    };
    game.onblur = () => {
      this.#escapes = 0;
      for (const code of this.#held.keys()) this.#up(code, 0);
    };
  }

  /** Follow what the program listens for. Without a window, it hears nothing. */
  listen(window) {
    this.#live = Boolean(window);
    this.#keys = window?.keys ?? [];
    this.#tab = Boolean(window?.tab);
    $("game-keys").hidden = !this.#tab;
    if (!window) this.#held.clear();
    // A tablet has no keys, so each key that the program uses gets a button.
    $("keypad").replaceChildren(...this.#keys.map((key) => this.#keyButton(key)));
  }

  /** It repeats while it is held, as a real key does. */
  #keyButton(key) {
    const held = key.slice(0, key.lastIndexOf("-") + 1);
    const send = (kind) => this.#send({ name: held + kind, key: key.slice(held.length), state: 0 });
    // With no pointer, this is a press of Enter, or a screen reader's.
    const made = button(keyName(key), ({ detail }) => detail || ["KeyPress", "KeyRelease"].forEach(send));
    let timer;
    const press = (wait) => {
      send(made.isConnected ? "KeyPress" : "KeyRelease");
      if (made.isConnected) timer = setTimeout(press, wait, 70);
    };
    made.onpointerdown = ({ pointerId }) => {
      clearTimeout(timer);
      made.setPointerCapture(pointerId);
      press(300);
    };
    made.onlostpointercapture = () => {
      clearTimeout(timer);
      send("KeyRelease");
    };
    made.oncontextmenu = (event) => event.preventDefault();
    made.setAttribute("aria-label", tr("Key {key}", { key }));
    return made;
  }

  #name({ key, code, location }) {
    const pad = code.replace(/^Numpad/, "KP_");
    if (pad !== code && this.#keys.includes(pad)) return pad;
    if (key in SIDED) return `${SIDED[key]}_${location === 2 ? "R" : "L"}`;
    return KEYS[key] ?? key;
  }

  #down(event) {
    const [key, state] = [this.#name(event), stateOf(event)];
    // Escape twice and then Tab leaves the game. One Escape only closes its Help.
    const leaving = key === "Tab" && (this.#escapes > 1 || !this.#tab);
    if (event.key !== "Shift" && !event.repeat) this.#escapes = key === "Escape" ? this.#escapes + 1 : 0;
    if (!this.#live || leaving) return;
    // The browser keeps its shortcuts and F keys, unless the program has bound them.
    const shortcut = state > 3 && !(event.key in SIDED);
    const bound = this.#keys.some((name) => (shortcut ? name.endsWith(`-${key}`) : name === key));
    if (bound || !(shortcut || /^F\d/.test(key))) event.preventDefault();
    if (event.repeat && !this.#held.has(event.code)) return;
    this.#held.set(event.code, key);
    this.#send({ name: "KeyPress", key, state });
  }

  /** A key that went down somewhere else, such as Enter on Run, is not the game's. */
  #up(code, state) {
    const key = this.#held.get(code);
    if (this.#held.delete(code)) this.#send({ name: "KeyRelease", key, state });
  }
}
