// The pages work without this. It adds printing, and folds the contents on a phone.
"use strict";
{
  let withHints = false;
  let opened = [];

  // Nobody can click on paper, so what is folded is printed open. Hints must be asked for.
  addEventListener("beforeprint", () => {
    const which = "main details:not([open])" + (withHints ? "" : ":not(.hint)");
    opened.push(...document.querySelectorAll(which));
    for (const details of opened) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of opened) details.open = false;
    opened = [];
    withHints = false;
  });
  for (const button of document.querySelectorAll(".print button")) {
    button.parentElement.hidden = false;
    button.addEventListener("click", () => {
      withHints = "hints" in button.dataset;
      print();
    });
  }

  const contents = document.querySelector(".contents details");
  if (contents) contents.open = getComputedStyle(contents.parentElement).position === "sticky";
}
