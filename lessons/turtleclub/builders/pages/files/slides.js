// Lay out a period's slides, and turn them. Only the browser knows how big their letters can be.
"use strict";
addEventListener("load", () => {
  const $ = (id) => document.getElementById(id);
  const main = document.querySelector("main");
  const [SMALLEST, BIGGEST] = [25, 37]; // Pixels. Code is 0.88 of that.
  const add = (parent, tag, className = "") => parent.appendChild(Object.assign(document.createElement(tag), { className }));

  for (const question of main.querySelectorAll(".question")) question.replaceWith(...question.children);
  for (const code of main.querySelectorAll("pre")) {
    code.style.setProperty("--letters", Math.max(...code.textContent.split("\n").map((line) => line.length)));
  }
  const blocks = [...main.children];
  main.replaceChildren();
  let slide, notes;
  for (const block of blocks) {
    if (block.matches("h1, h2")) {
      const page = add(main, "section");
      [slide, notes] = [add(page, "div", "slide"), add(page, "div", "notes")];
      slide.dataset.lesson = main.dataset.lesson;
      block.removeAttribute("id");
    }
    if (block.matches("details")) block.open = true;
    // A picture stands beside the words, unless it is very wide.
    const picture = block.querySelector(":scope > img");
    if (picture?.naturalWidth > 2 * picture?.naturalHeight) add(slide, "div", "wide").append(block);
    else if (picture) slide.firstChild.after(block);
    else (block.open ? notes : slide).append(block);
  }
  for (const each of main.querySelectorAll(".slide")) {
    for (let size = BIGGEST; size >= SMALLEST; size -= 2) {
      each.style.fontSize = `${size}px`;
      if (each.scrollHeight <= each.clientHeight && each.scrollWidth <= each.clientWidth) break;
    }
  }

  const pages = [...main.children];
  let at = 0;
  function show(wanted) {
    at = Math.max(0, Math.min(pages.length - 1, wanted));
    pages.forEach((page, index) => page.classList.toggle("shown", index === at));
    $("count").value = `${at + 1} / ${pages.length}`;
    $("notes").classList.toggle("waiting", Boolean(pages[at].querySelector(".notes > *")));
    showNotes(false); // Or else they would give the next answer away.
    scrollTo(0, 0);
    history.replaceState(null, "", `#${at + 1}`);
  }
  function showNotes(shown) {
    $("notes").setAttribute("aria-pressed", main.classList.toggle("with-notes", shown));
    zoom();
  }
  function zoom() {
    const height = (innerHeight - 44) * (main.matches(".with-notes") ? 0.65 : 1);
    main.style.setProperty("--zoom", Math.min(document.body.clientWidth / 1280, height / 720));
  }
  addEventListener("resize", zoom);
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const space = event.target.matches("button, summary") ? 0 : 1;
    const step = { " ": space, ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, Home: -at, End: pages.length }[event.key];
    if (!step) return;
    event.preventDefault();
    show(at + step);
  });
  $("back").onclick = () => show(at - 1);
  $("on").onclick = () => show(at + 1);
  $("notes").onclick = () => showNotes(!main.matches(".with-notes"));
  $("print").onclick = () => print();
  main.classList.add("cut");
  document.querySelector("nav").hidden = false;
  show((Number(location.hash.slice(1)) || 1) - 1);
});
