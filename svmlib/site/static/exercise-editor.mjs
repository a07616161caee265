// A CodeMirror editor in front of a text box, which goes on holding the value.

import { closeBrackets, closeBracketsKeymap } from "./codemirror/codemirror-autocomplete.mjs";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, indentWithTab } from "./codemirror/codemirror-commands.mjs";
import { python } from "./codemirror/codemirror-lang-python.mjs";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "./codemirror/codemirror-language.mjs";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "./codemirror/codemirror-view.mjs";
import { classHighlighter } from "./codemirror/lezer-highlight.mjs";
import { isComposing, tr } from "./language.mjs";

const HOUR_MS = 3_600_000;

export function attachEditor(textarea, check, verb = "checks") {
  const KEYS =
    verb === "runs"
      ? tr("Shift+Enter runs. Tab indents; Esc, then Tab, leaves the editor.")
      : tr("Shift+Enter checks. Tab indents; Esc, then Tab, leaves the editor.");
  const checkKeys = ["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run: () => Boolean(check()) }));
  const view = new EditorView({
    doc: textarea.value,
    extensions: [
      EditorView.domEventHandlers({ keydown: (event) => event.key === "Enter" && isComposing(event) }),
      keymap.of([...checkKeys, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      python(),
      indentUnit.of("    "),
      indentOnInput(),
      history(),
      closeBrackets(),
      bracketMatching(),
      lineNumbers(),
      highlightActiveLineGutter(),
      syntaxHighlighting(classHighlighter),
      EditorView.contentAttributes.of({ "aria-label": textarea.ariaLabel, "aria-description": KEYS, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged || textarea.value === state.doc.toString()) return;
        textarea.value = state.doc.toString();
        textarea.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    ],
  });

  // Someone who is tabbing through the page passes through, until they type or click here.
  view.contentDOM.addEventListener("focus", () => view.setTabFocusMode(HOUR_MS));
  view.contentDOM.addEventListener("click", () => view.setTabFocusMode(false));
  // The theme has shortcuts of its own, such as the arrow keys for turning the page.
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());

  const help = Object.assign(document.createElement("p"), { className: "svm-keys", textContent: KEYS });
  textarea.after(view.dom, help);
  if (document.activeElement === textarea) {
    view.dispatch({ selection: { anchor: textarea.selectionStart } });
    view.focus();
  }
  textarea.hidden = true;

  return {
    write: (text) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } }),
    indent(more) {
      (more ? indentMore : indentLess)(view);
      view.focus();
    },
    focus(place = 0) {
      view.dispatch({ selection: { anchor: Math.min(place, view.state.doc.length) } });
      view.focus();
    },
    goToLine(number) {
      const { doc } = view.state;
      view.dispatch({ selection: { anchor: doc.line(Math.min(number, doc.lines)).to } });
    },
  };
}
