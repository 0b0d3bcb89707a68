// Play a program's sounds, unless the Mute button is down.
import { decode } from "./base64.js";
import { $ } from "./dom.js";
import { muted } from "./tab.js";

const AT_ONCE = 8;
const LATE = 300; // Milliseconds. A sound that cannot start by then is dropped.

export class Speaker {
  #context; // It is made for the first sound.
  #sounds = new Map(); // By number, for one run.
  #playing = new Set();
  #isMuted = Boolean(muted());

  constructor() {
    const show = () => $("mute").setAttribute("aria-pressed", this.#isMuted);
    $("mute").onclick = () => {
      muted((this.#isMuted = !this.#isMuted));
      show();
      this.hush();
      $("game").focus({ preventScroll: true });
    };
    show();
    // Safari lets sound start only while it handles a press.
    for (const name of ["pointerup", "keydown"]) addEventListener(name, () => this.#context?.resume(), true);
  }

  /** `data` is a WAV in base64. It comes only the first time. */
  async play({ number, data }) {
    const asked = performance.now();
    try {
      const context = (this.#context ??= new AudioContext());
      if (data) this.#sounds.set(number, context.decodeAudioData(decode(data).buffer));
      const [buffer] = await Promise.all([this.#sounds.get(number), context.resume()]);
      const isLate = performance.now() - asked > LATE * (data ? 5 : 1);
      if (this.#isMuted || isLate || this.#playing.size >= AT_ONCE) return;
      const source = new AudioBufferSourceNode(context, { buffer });
      source.onended = () => this.#playing.delete(source);
      this.#playing.add(source);
      source.connect(context.destination);
      source.start();
    } catch {
      // There is no speaker, or the file is damaged. The game goes on.
    }
  }

  hush() {
    for (const source of this.#playing) source.stop();
    this.#playing.clear();
  }
}
