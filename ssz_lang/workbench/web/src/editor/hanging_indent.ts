// A line that is too long goes on further in, since in a script the margin has a meaning.
import { countColumn, RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const FURTHER = 2; // Columns.

export const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc, tabSize }) => {
  const lines = new RangeSetBuilder<Decoration>();
  let start = 0;
  for (const line of doc.iterLines()) {
    const columns = countColumn(line, tabSize, line.search(/\S|$/)) + FURTHER;
    const style = `padding-left: calc(${columns}ch + 6px); text-indent: -${columns}ch`;
    // Tabs would be measured from the padding, and so collapse.
    if (!line.startsWith("\t")) lines.add(start, start, Decoration.line({ attributes: { style } }));
    start += line.length + 1;
  }
  return lines.finish();
});
