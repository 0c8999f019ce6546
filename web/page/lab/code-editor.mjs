// The editor for a bot's source, which is CodeMirror.

import { closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  defaultHighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";

const faultyLine = Decoration.line({ class: "faulty" });

export class CodeEditor {
  #view = new EditorView();
  #marks = new Compartment();
  #shown = { revision: -1, line: 0 };
  #onChange;
  #onRun;

  /**
   * @param {(source: string) => void} onChange
   * @param {() => void} onRun
   */
  constructor(onChange, onRun) {
    this.#onChange = onChange;
    this.#onRun = onRun;
    // The menus would take the arrow keys. Esc and then Tab leaves the editor, as CodeMirror has it.
    this.#view.dom.addEventListener("keydown", (event) => event.stopPropagation());
  }

  /**
   * Returns the editor's element. It keeps what is being typed, and its history, until `revision` changes.
   * @param {{ value: string, label: string }} field
   * @param {number} revision
   * @param {number} line to mark, or 0
   */
  show({ value, label }, revision, line) {
    const view = this.#view;
    if (revision !== this.#shown.revision)
      view.setState(EditorState.create({ doc: value, extensions: this.#extensions(label) }));
    else if (line === this.#shown.line) return view.dom;
    this.#shown = { revision, line };
    const start = line ? view.state.doc.line(Math.min(line, view.state.doc.lines)).from : undefined;
    const marks = start === undefined ? [] : EditorView.decorations.of(Decoration.set(faultyLine.range(start)));
    const scroll = start === undefined ? [] : [EditorView.scrollIntoView(start)];
    view.dispatch({ effects: [this.#marks.reconfigure(marks), ...scroll] });
    return view.dom;
  }

  /** @param {string} label */
  #extensions(label) {
    const run = { key: "Mod-Enter", run: () => (queueMicrotask(this.#onRun), true) };
    return [
      ...[lineNumbers(), history(), indentOnInput(), bracketMatching(), closeBrackets(), python()],
      indentUnit.of("    "),
      EditorView.lineWrapping,
      syntaxHighlighting(defaultHighlightStyle),
      keymap.of([run, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      this.#marks.of([]),
      // The game answers with a screen, and the editor cannot be changed while it reports a change.
      EditorView.updateListener.of(
        ({ docChanged }) => docChanged && queueMicrotask(() => this.#onChange(`${this.#view.state.doc}`)),
      ),
    ];
  }
}
