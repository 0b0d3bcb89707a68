// First on each page of the site: choose the language, and work the switch.
// Each language has its own lesson pages. They all share one playground, and so one store of work.
"use strict";
{
  const languages = {/* languages */}; // The `name`, `folder` and `scripts` of each. English is first.
  const { src, nonce, dataset } = document.currentScript;
  const KEY = "turtleclub-language";
  const parts = (name) => name.toLowerCase().split(/[-_]/);

  function fitting(wanted) {
    const kin = Object.keys(languages).filter((name) => parts(name)[0] === parts(wanted)[0]);
    const same = (length) => kin.find((name) => String(parts(name)) === String(parts(wanted).slice(0, length)));
    return same(2) ?? same(1) ?? kin[0];
  }

  let [picked, canKeep] = [null, true];
  try {
    picked = localStorage.getItem(KEY);
  } catch {
    canKeep = false;
  }
  const wanted = [new URLSearchParams(location.search).get("language"), picked, ...navigator.languages].filter(Boolean);
  const best = wanted.map(fitting).find(Boolean) ?? "en";
  const shown = dataset.language ?? best; // A lesson page says which it is in.
  const pageIn = (name) => new URL(languages[name].folder + dataset.page, src).href;

  /** Return the heading at the top of the window. Its anchor is the same in each language. */
  function place() {
    const above = [...document.querySelectorAll("main :is(h2, h3)[id]")].findLast((it) => it.getBoundingClientRect().top < 100);
    return above ? `#${above.id}` : location.hash;
  }

  function pick(name) {
    try {
      localStorage.setItem(KEY, name);
    } catch {
      // The address alone says it, then.
    }
    if (dataset.page) location.href = pageIn(name) + place();
    else location.replace(`?language=${name}${location.hash}`);
  }

  globalThis.turtleclubLanguage = { code: shown, wanted, folder: languages[shown].folder };
  // Where a choice cannot be kept, there would be no way back to English.
  if (dataset.page && shown === "en" && best !== "en" && canKeep) location.replace(pageIn(best) + location.hash);
  document.documentElement.lang = shown.replace("_", "-");
  // Only this way do they come before the page's own scripts, from file:// too.
  for (const script of dataset.scripts.split(" ").flatMap((kind) => languages[shown].scripts[kind] ?? [])) {
    document.write(`<script defer nonce="${nonce}" src="${new URL(script, src)}"></script>`);
  }
  document.addEventListener("readystatechange", () => {
    const list = document.getElementById("language");
    if (!list?.hidden) return;
    list.append(...Object.entries(languages).map(([code, { name }]) => Object.assign(new Option(name, code), { lang: code.replace("_", "-") })));
    list.onchange = () => pick(list.value);
    list.hidden = false;
    list.value = shown;
    addEventListener("pageshow", () => (list.value = shown)); // After Back.
  });
}
