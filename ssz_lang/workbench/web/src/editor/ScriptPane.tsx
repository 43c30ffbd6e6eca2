import { redo, undo } from "@codemirror/commands";
import { useEffect, useRef } from "preact/hooks";
import { path } from "../files/open_file";
import { Guide } from "../panels/Guide";
import { isLocal } from "../settings";
import { Failed, FaultList } from "../ui/Faults";
import { format } from "./assists";
import { checked, checkFailure, isChecked } from "./checking";
import { view } from "./editor";
import { isNarrow } from "../navigation";

function verdict() {
  if (!checked.value) return isLocal ? "Checking…" : "Starting Python…";
  const { length } = checked.value.faults;
  return length ? `${length} to look at` : "No faults";
}

export function ScriptPane({ hidden }: { hidden: boolean }) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => holder.current?.append(view.dom), []);
  const faults = checked.value?.path === path.value ? checked.value.faults : [];
  return (
    <section class="script" aria-label="The script" hidden={hidden}>
      {!isNarrow.value && <Guide />}
      <div class="editor" ref={holder} />
      <footer>
        <div class="row">
          <span id="verdict" class={`verdict ${faults.length ? "bad" : "good"}`} aria-busy={!isChecked.value}>
            {verdict()}
          </span>
          <button class="quiet" onClick={() => undo(view)}>
            Undo
          </button>
          <button class="quiet" onClick={() => redo(view)}>
            Redo
          </button>
          <button class="quiet" title="Shift+Alt+F" onClick={() => void format()}>
            Format
          </button>
        </div>
        <Failed failure={checkFailure.value} />
        {faults.length > 0 && <FaultList faults={faults} />}
      </footer>
    </section>
  );
}
