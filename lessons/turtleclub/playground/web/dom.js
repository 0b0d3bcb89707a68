// Small helpers for the page. Text always goes in as text, never as HTML.
import { tr } from "./translate.js";

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** `label` is for a screen reader, where the text alone does not say enough. */
export function button(text, onclick, label) {
  const made = element("button", { type: "button", onclick }, text);
  if (label) made.setAttribute("aria-label", label);
  return made;
}

/** Return a new dialog with a heading. Once closed, it leaves the page. */
export function dialog(id, title, ...children) {
  $(id)?.close();
  $(id)?.remove();
  const made = element("dialog", { id }, element("h2", { id: `${id}-title` }, title), ...children);
  made.setAttribute("aria-labelledby", `${id}-title`);
  made.addEventListener("close", () => made.remove());
  document.body.append(made);
  made.showModal();
  return made;
}

const closed = (box) => new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue)));

export function closeDialogs() {
  for (const box of document.querySelectorAll("dialog")) box.close();
}

/** Ask a question, and return the answer that was pressed. The first is the safe one. Escape gives "". */
export function choice(title, words, ...answers) {
  const [text, ...shown] = [words].flat();
  const buttons = answers.map((value) => element("button", { value }, value));
  Object.assign(buttons[0], { className: "strong", autofocus: true });
  const form = element("form", { method: "dialog", className: "answers" }, ...buttons);
  const box = dialog("question", title, element("p", { id: "question-text" }, text), ...shown, form);
  box.setAttribute("aria-describedby", "question-text");
  return closed(box);
}

export const confirmed = async (title, text, no, yes) => (await choice(title, text, no, yes)) === yes;

/** Return a form for one line of text. If `accept` throws, the form shows its message. */
export function textForm(label, value, action, accept) {
  const input = element("input", { value, autocomplete: "off", spellcheck: false });
  const slip = element("p", { className: "refused" });
  slip.setAttribute("role", "alert");
  const form = element("form", { className: "line-form" }, element("label", {}, label, input));
  form.append(element("button", { className: "strong" }, action), slip);
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      await accept(input.value);
    } catch (error) {
      slip.textContent = error.message;
      input.focus();
    }
  };
  return form;
}

/** Ask for a line of text. Return what `accept` makes of it, or nothing after Cancel. */
export async function askText({ title, label, value = "", action }, accept) {
  let answer;
  const form = textForm(label, value, action, async (text) => {
    // `accept` may close the dialog before it is done.
    const accepted = Promise.resolve(accept(text));
    answer = accepted.catch(() => {});
    await accepted;
    box.close();
  });
  const box = dialog("typing", title, form, closer(tr("Cancel")));
  form.querySelector("input").select();
  await closed(box);
  return answer;
}

export const closer = (text) => element("form", { method: "dialog", className: "answers" }, element("button", {}, text));
