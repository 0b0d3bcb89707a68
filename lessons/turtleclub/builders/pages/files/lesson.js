// The pages work without this. It adds printing and copying, and folds the contents on a phone.
"use strict";
{
  // What is folded stays off the paper, unless the reader asks for all of it.
  for (const button of document.querySelectorAll(".print button")) {
    button.parentElement.hidden = false;
    button.addEventListener("click", () => {
      const folded = "all" in button.dataset ? document.querySelectorAll("main details:not([open])") : [];
      const unfold = (open) => folded.forEach((details) => (details.open = open));
      addEventListener("afterprint", () => unfold(false), { once: true });
      unfold(true);
      print();
    });
  }

  // navigator.clipboard is missing on a school's plain http server. The older way works there too.
  function copy(text) {
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    box.style.cssText = "position: fixed; top: 0; opacity: 0";
    document.body.append(box);
    box.select();
    box.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    box.remove();
    return copied;
  }

  // The playground puts its blocks on the page later, so the page itself listens.
  for (const button of document.querySelectorAll("button.copy")) button.hidden = false;
  document.addEventListener("click", ({ target: button }) => {
    if (!button.matches("button.copy")) return;
    const copied = copy(button.closest("figure").querySelector("code").textContent);
    button.setAttribute("aria-live", "polite");
    button.dataset.usual ??= button.textContent;
    button.textContent = copied ? button.dataset.done : button.dataset.failed;
    button.focus({ preventScroll: true });
    setTimeout(() => (button.textContent = button.dataset.usual), 2000);
  });

  const contents = document.querySelector(".contents details");
  if (contents) contents.open = getComputedStyle(contents.parentElement).position === "sticky";
}
