// A running program's question, as from input().
import { $, button } from "./dom.js";
import { tr } from "./translate.js";

const CHOICES = { OK: tr("OK"), Yes: tr("Yes"), No: tr("No"), Cancel: tr("Cancel"), Retry: tr("Retry") }; // Of paper/dialogs.py.

/** `reply` gets the text or the choice, or null for Cancel. */
export function showQuestion({ prompt, cancel, initial, choices }, reply) {
  const answer = (text) => {
    hideQuestion();
    reply(text);
  };
  const buttons = (choices ?? []).map((text) => button(CHOICES[text] ?? text, () => answer(text)));
  $("prompt").textContent = prompt.trim() || (buttons.length ? "" : tr("Type an answer:"));
  $("choices").replaceChildren(...buttons);
  $("answer").value = initial ?? "";
  $("answer").hidden = $("ok").hidden = buttons.length > 0;
  $("cancel").hidden = !cancel || buttons.length > 0;
  $("cancel").onclick = () => answer(null);
  $("ask").onsubmit = (event) => {
    event.preventDefault();
    answer($("answer").value);
  };
  $("ask").hidden = false;
  $("answer").select();
  (buttons[0] ?? $("answer")).focus();
}

export function hideQuestion() {
  if ($("ask").contains(document.activeElement)) $("game").focus({ preventScroll: true });
  $("ask").hidden = true;
}
