// The code editor: CodeMirror, set up for beginners.
import { defaultKeymap, history, historyField, historyKeymap, indentLess, indentMore, insertNewline } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  HighlightStyle,
  bracketMatching,
  foldEffect,
  foldGutter,
  foldState,
  indentUnit,
  syntaxHighlighting,
  unfoldAll,
  unfoldEffect,
} from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { functionsIn } from "./functions.js";
import { tr } from "./translate.js";

// The same colors as the code in the lessons.
const colors = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "#A63C03", fontWeight: "600" },
  { tag: [tags.string, tags.special(tags.string)], color: "#1B6630" },
  { tag: tags.number, color: "#6C3A9E" },
  { tag: tags.comment, color: "#4F5D69", fontStyle: "italic" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "#0A5A94", fontWeight: "600" },
]);

// CodeMirror's own words.
const PHRASES = {
  Find: tr("Find"), Replace: tr("Replace with"), next: tr("Find next"), previous: tr("Find previous"), all: tr("Find all"),
  "match case": tr("Match case"), regexp: tr("Pattern"), "by word": tr("Whole word"), replace: tr("Replace"),
  "replace all": tr("Replace all"), close: tr("Close"), "Go to line": tr("Go to line"), go: tr("OK"),
  "Fold line": tr("Fold"), "Unfold line": tr("Unfold"), unfold: tr("Unfold"), "folded code": tr("Folded code"),
};
const KEPT = { history: historyField, folds: foldState };
const notTyped = Annotation.define();
const markLine = StateEffect.define();
const marked = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const effect = change.effects.find((each) => each.is(markLine));
    if (effect) {
      const mark = Decoration.line({ class: "wrong-line" });
      return effect.value === null ? Decoration.none : Decoration.set([mark.range(effect.value)]);
    }
    return marks.map(change.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  #view;
  #extensions;

  /** `onEdit` gets the text after each change that the pupil makes. */
  constructor(parent, onEdit) {
    this.#extensions = [
      lineNumbers(),
      foldGutter(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      history(),
      search({ top: true }),
      EditorState.phrases.of(PHRASES),
      indentUnit.of("    "),
      bracketMatching(),
      pythonLanguage,
      syntaxHighlighting(colors),
      marked,
      // Escape and then Tab leaves the editor: CodeMirror sees to that.
      keymap.of([
        { key: "Mod-Enter", run: () => true }, // This is Run, all over the page.
        // Lessons show each line with its spaces. If the editor indented too, there would be too many.
        { key: "Enter", run: insertNewline, shift: insertNewline },
        { key: "Tab", run: indentMore, shift: indentLess },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": tr("Your code"), "aria-describedby": "editor-keys", tabindex: 0 }),
      EditorView.updateListener.of((update) => {
        const typed = !update.transactions.some((each) => each.annotation(notTyped));
        if (update.docChanged && typed) onEdit(this.text);
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Show another file. Undo does not lead back to the one before. */
  load(text) {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /** The text, the cursor, what Undo knows, the folds, and the first line in view. */
  get memo() {
    const top = this.#view.lineBlockAtHeight(this.#view.scrollDOM.scrollTop).from;
    return { ...this.#view.state.toJSON(KEPT), top };
  }

  set memo(memo) {
    this.#view.setState(EditorState.fromJSON(memo, { extensions: this.#extensions }, KEPT));
    this.#view.dispatch({ effects: EditorView.scrollIntoView(memo.top, { y: "start", yMargin: 0 }) });
  }

  /** Put other text in this file. Undo brings the old text back. */
  replace(text) {
    const old = this.text;
    let from = 0;
    while (from < old.length && old[from] === text[from]) from++;
    this.#view.dispatch({
      changes: { from, to: old.length, insert: text.slice(from) },
      effects: markLine.of(null),
      annotations: notTyped.of(true),
    });
  }

  /** Fold all the functions but this one, and go to its last line. With no name, fold none. */
  openAt(name) {
    unfoldAll(this.#view);
    const all = functionsIn(this.text);
    const open = all.findLast((each) => each.name === name);
    if (!open) return;
    const folds = all.filter((each) => each.name !== name && each.to > each.head);
    // Typing takes the place of a `pass`.
    const last = this.#view.state.doc.lineAt(open.to);
    const anchor = /^ {4}pass\b/.test(last.text) ? last.from + 4 : open.to;
    this.#view.dispatch({
      selection: { anchor, head: open.to },
      effects: [
        ...folds.map(({ head, to }) => foldEffect.of({ from: head, to })),
        EditorView.scrollIntoView(open.from, { y: "start", yMargin: 24 }),
      ],
    });
  }

  /** Mark the line of an error, and scroll to it. Line 0 takes the mark away. */
  mark(line) {
    const at = line ? this.#start(line) : null;
    const around = functionsIn(this.text).find(({ head, to }) => line && head < at && at <= to);
    if (around) this.#view.dispatch({ effects: unfoldEffect.of({ from: around.head, to: around.to }) });
    const scroll = line ? [EditorView.scrollIntoView(at, { y: "nearest", yMargin: 60 })] : [];
    this.#view.dispatch({ effects: [markLine.of(at), ...scroll] });
  }

  goTo(line) {
    const anchor = this.#start(line);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  #start(line) {
    const { doc } = this.#view.state;
    return doc.line(Math.min(line, doc.lines)).from;
  }
}
