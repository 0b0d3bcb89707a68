// Lines to put in order. Buttons move them, so that a mouse, a finger and keys all work.
"use strict";
for (const box of document.querySelectorAll(".order[data-rules]")) {
  const list = box.querySelector("ul");
  const reasons = box.querySelector("[hidden]").children;
  const words = box.dataset;
  const verdict = Object.assign(document.createElement("p"), { role: "status" });
  const button = (text, label, action) => {
    const made = Object.assign(document.createElement("button"), { type: "button", textContent: text });
    made.setAttribute("aria-label", label);
    made.addEventListener("click", action);
    return made;
  };

  for (const line of [...list.children]) {
    const code = line.querySelector("code").textContent.trim();
    // The neighbor moves, and not this line: so its button keeps the focus.
    const move = (neighbor, side) => () => {
      if (line[neighbor]) line[side](line[neighbor]);
      verdict.replaceChildren();
      verdict.className = "";
    };
    line.append(
      button("↑", `${words.up} ${code}`, move("previousElementSibling", "after")),
      button("↓", `${words.down} ${code}`, move("nextElementSibling", "before")),
    );
  }

  const check = button(words.check, words.check, () => {
    const order = [...list.children].map((line) => Number(line.dataset.line));
    const broken = JSON.parse(box.dataset.rules).findIndex(([a, b]) => order.indexOf(a) > order.indexOf(b));
    verdict.className = broken < 0 ? "right" : "wrong";
    if (broken < 0) verdict.replaceChildren(words.right);
    else verdict.replaceChildren(words.wrong, " ", ...reasons[broken].cloneNode(true).childNodes);
  });
  box.append(check, verdict);
}
