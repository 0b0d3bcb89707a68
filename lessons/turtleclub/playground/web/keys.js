// Name keys as the pupil's keyboard does.
import { tr } from "./translate.js";

const APPLE = /Mac|iPhone|iPad/.test(navigator.platform);
// By Tk's names, which a pupil's code uses too.
const NAMES = {
  Up: "↑", Down: "↓", Left: "←", Right: "→", space: tr("Space"), Escape: "Esc", Prior: "Page Up", Next: "Page Down",
  ...(APPLE
    ? { BackSpace: "Delete", Delete: "Fn+Delete", Alt: "Option", Command: "⌘" }
    : { BackSpace: "Backspace", Return: "Enter", Control: tr("Ctrl") }),
};

/** "Control-Return" gives "Ctrl+Enter". */
export const keyName = (key) => key.split("-").map((part) => NAMES[part] ?? part).join("+");

export const RUN = APPLE ? "Command-Return" : "Control-Return";
export const RUN_FOR_ARIA = APPLE ? "Meta+Enter" : "Control+Enter";
