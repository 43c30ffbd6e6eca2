import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { text } from "../editor/editor";
import { lanes, type Failure } from "../python/lanes";
import { isLocal, remembered } from "../settings";
import { Failed } from "../ui/Faults";
import { asFailure } from "../ui/notices";
import { download, downloadZip, LINK_MARK } from "./exchange";
import { requireSaved } from "./open_file";
import { baseName } from "./store";

const site = remembered("site", "");

export function Share({ file }: { file: string }) {
  const held = useSignal("");
  const isCopied = useSignal(false);
  const failure = useSignal<Failure | null>(null);
  const fail = (problem: unknown) => (failure.value = asFailure(problem));
  useEffect(() => {
    requireSaved()
      .then(async () => (held.value = await lanes.editor.call("sharing.link", { path: file })))
      .catch(fail);
  }, []);
  const link =
    held.value &&
    (site.value.trim() || location.origin + location.pathname).replace(/#.*/, "") + LINK_MARK + held.value;
  const copy = async () => {
    await navigator.clipboard.writeText(link);
    isCopied.value = true;
  };
  return (
    <>
      <p>The link holds the room itself, with the files that it needs. Nothing is sent to any server.</p>
      <div class="row">
        <input
          class="grow"
          aria-label="The link"
          readOnly
          value={link}
          placeholder="Making the link…"
          onFocus={(event) => event.currentTarget.select()}
        />
        <button class="primary" disabled={!link} onClick={() => void copy().catch(fail)}>
          {isCopied.value ? "Copied" : "Copy the link"}
        </button>
      </div>
      {isLocal && (
        <label class="field">
          <span>
            A friend pastes it under Files in any workbench. For a link to click, give the address of a hosted one:
          </span>
          <input
            type="url"
            placeholder="https://"
            value={site.value}
            onInput={(event) => (site.value = event.currentTarget.value)}
          />
        </label>
      )}
      <Failed failure={failure.value} />
      <h3>As a file</h3>
      <div class="row">
        <button onClick={() => download(baseName(file), text.value)}>Save {baseName(file)}</button>
        <button
          onClick={() =>
            void requireSaved()
              .then(() => downloadZip(file))
              .catch(fail)
          }
        >
          Save a zip, with all that it needs
        </button>
      </div>
    </>
  );
}
