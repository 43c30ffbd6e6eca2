// The one CodeMirror editor, and the ways in which the rest of the page may change it.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentService, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField, type ChangeSpec, type Extension } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { Range } from "../python/methods";
import { colours } from "./colours";
import { hangingIndent } from "./hanging_indent";

export const view = new EditorView();
export const text = signal("");
/** For scripts only. They are added from outside, since they need the rest of the page. */
export const scriptExtensions: Extension[] = [];

const listeners: (() => void)[] = [];
export const whenEdited = (listener: () => void) => listeners.push(listener);

const light = StateEffect.define<number | null>();
const litLine = StateField.define({
  create: () => Decoration.none,
  update(lit, change) {
    const start = change.effects.find((effect) => effect.is(light))?.value;
    if (start === undefined) return lit.map(change.changes);
    return start === null ? Decoration.none : Decoration.set(Decoration.line({ class: "lit" }).range(start));
  },
  provide: (field) => EditorView.decorations.from(field),
});

const underColon = indentService.of((context, position) => {
  const above = context.lineAt(position, -1);
  return /:\s*$/.test(above.text) ? context.lineIndent(above.from, -1) + context.unit : null;
});

const common: Extension = [
  lineNumbers(),
  highlightActiveLineGutter(),
  lintGutter(),
  history(),
  bracketMatching(),
  litLine,
  underColon,
  EditorView.lineWrapping,
  hangingIndent,
  EditorView.contentAttributes.of({ "aria-label": "Script. To leave it by keyboard, press Escape and then Tab." }),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap, indentWithTab]),
  EditorView.updateListener.of((update) => {
    if (!update.docChanged) return;
    text.value = update.state.doc.toString();
    for (const listener of listeners) listener();
  }),
];

/** Starts afresh, with nothing to undo. */
export function loadText(doc: string, isScript: boolean) {
  const unit = indentUnit.of(/^\t/m.test(doc) ? "\t" : (/^ +(?=\S)/m.exec(doc)?.[0] ?? "    "));
  view.setState(EditorState.create({ doc, extensions: [isScript ? [colours, scriptExtensions] : [], unit, common] }));
  text.value = view.state.doc.toString();
}

/** The least that turns one text into another, by what they share at either end. */
function difference(old: string, now: string, offset: number): ChangeSpec {
  let [start, end] = [0, 0];
  const shorter = Math.min(old.length, now.length);
  while (start < shorter && old[start] === now[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++;
  return { from: offset + start, to: offset + old.length - end, insert: now.slice(start, now.length - end) };
}

/** It is one step to undo, and the cursor stays where it was. */
export function changeText(now: string) {
  const [doc, lines] = [view.state.doc, now.split("\n")];
  const changes =
    lines.length === doc.lines
      ? lines.map((line, index) => difference(doc.line(index + 1).text, line, doc.line(index + 1).from))
      : difference(doc.toString(), now, 0);
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}

const lineAt = (number: number) => view.state.doc.line(Math.max(1, Math.min(number, view.state.doc.lines)));

export function offsetsOf({ line, start, stop }: Range) {
  const { from, to } = lineAt(line);
  return { from: Math.min(from + start, to), to: Math.min(from + stop, to) };
}

export function lightLine(number: number | null) {
  const start = number === null ? null : lineAt(number).from;
  const scroll = start === null ? [] : [EditorView.scrollIntoView(start, { y: "nearest", yMargin: 60 })];
  view.dispatch({ effects: [light.of(start), ...scroll] });
}

export function showLine(number: number) {
  const { from, text: words } = lineAt(number);
  const anchor = from + words.length - words.trimStart().length;
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  view.focus();
}
