// Run from the top of the checkout, as .ci/run does.
import js from "@eslint/js";
import html from "eslint-plugin-html";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
  { rules: { "no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["**/replay/*.html"], plugins: { html } },
];
