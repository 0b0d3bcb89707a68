// On a lesson page, load the course and reading.js. Their names change with each build.
"use strict";
for (const script of [/* scripts */]) {
  const src = new URL(script, document.currentScript.src);
  document.head.append(Object.assign(document.createElement("script"), { src, async: false }));
}
