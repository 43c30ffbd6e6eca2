// Completion, hover and going to a definition, all of which Python answers.
import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { hoverTooltip, keymap, activateHover, type EditorView } from "@codemirror/view";
import { path } from "../files/open_file";
import { goTo, showHelp } from "../navigation";
import { lanes } from "../python/lanes";
import { complain } from "../ui/notices";
import { rewrite } from "./checking";
import { offsetsOf, scriptExtensions, text, view } from "./editor";

const WORD = /[\p{L}\p{N}_]*/u;

function placeOf(position: number) {
  const line = view.state.doc.lineAt(position);
  return { path: path.value ?? "", text: text.value, line: line.number, offset: position - line.from };
}

const plainText = (words: string) =>
  Object.assign(document.createElement("div"), { className: "assist", textContent: words });

async function complete(context: CompletionContext) {
  const word = context.matchBefore(WORD);
  if (!word || !(context.explicit || /^\D./u.test(word.text) || context.matchBefore(/\D\./))) return null;
  const found = await lanes.editor.call("editing.complete", placeOf(context.pos)).catch(() => []);
  const options = found.map(({ word: label, sort, help }) => ({
    label,
    detail: sort,
    info: help ? () => plainText(help) : undefined,
  }));
  return { from: word.from, options, validFor: /^[\p{L}\p{N}_]*$/u };
}

async function hover(_: EditorView, position: number) {
  const found = await lanes.editor.call("editing.hover", placeOf(position)).catch(() => null);
  if (!found) return null;
  const { from, to } = offsetsOf(found.at);
  return { pos: from, end: to, create: () => ({ dom: plainText(found.text) }) };
}

/** A word that the author did not declare is looked up in the manual. */
async function define() {
  const found = await lanes.editor.call("editing.definition", placeOf(view.state.selection.main.head));
  if (found?.file && found.line) await goTo(found.file, found.line);
  else if (found) showHelp(found.word);
}

function starting(work: () => Promise<unknown>) {
  return () => {
    work().catch(complain);
    return true;
  };
}

function hoverAtCursor() {
  activateHover(view, view.state.selection.main.head, 1, {
    until: (change) => change.docChanged || !!change.selection,
  });
  return true;
}

export const format = () => rewrite("editing.formatted", {});

scriptExtensions.push(
  // Nothing is chosen at first, so Enter after a whole word still starts a new line.
  autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
  hoverTooltip(hover, { hideOnChange: true }),
  keymap.of([
    { key: "F1", run: hoverAtCursor },
    { key: "F2", run: starting(define) },
    { key: "Shift-Alt-f", run: starting(format) },
  ]),
);
