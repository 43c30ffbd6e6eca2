// The author's files, and ways to bring in others.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { refresh, room } from "../editor/checking";
import { campaignPath, crewPath, dialog, gamePath, openFile } from "../navigation";
import { isLocal } from "../settings";
import { ask } from "../ui/dialogs";
import { complain, working } from "../ui/notices";
import { download, takeFiles, takeLink } from "./exchange";
import { openText, path } from "./open_file";
import { baseName, folder, listFiles, store } from "./store";

async function remove(file: string) {
  if ((await ask(`Delete ${baseName(file)}?`, "This cannot be undone.", { yes: "Delete it", no: "Keep it" })) !== "yes")
    return;
  if (file === path.value) await openText(null);
  if (file === room.value?.path) room.value = null;
  for (const shown of [gamePath, crewPath, campaignPath]) if (shown.value === file) shown.value = null;
  await store.remove(file);
  await listFiles();
  refresh();
}

function open(file: string) {
  dialog.value = null;
  void working("Opening", () => openFile(file));
}

export async function saveCopy(file: string) {
  download(baseName(file), (await store.read(file)) ?? "");
}

export function FromElsewhere() {
  const link = useSignal("");
  return (
    <>
      <div class="row">
        <label class="button">
          Open a file from this computer
          <input
            type="file"
            class="unseen"
            multiple
            accept=".ssz,.zip,.yaml,.yml,.jsonl"
            onChange={({ currentTarget }) => {
              dialog.value = null;
              void takeFiles([...(currentTarget.files ?? [])]);
              currentTarget.value = "";
            }}
          />
        </label>
        <span class="faint">A script, a zipped pack, a crew, a campaign or a game</span>
      </div>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          dialog.value = null;
          void takeLink(link.value);
        }}
      >
        <input
          class="grow"
          aria-label="A shared link"
          placeholder="Paste a shared link"
          onInput={(event) => (link.value = event.currentTarget.value)}
        />
        <button disabled={!link.value}>Open the link</button>
      </form>
    </>
  );
}

export function FileList() {
  useEffect(() => void listFiles().catch(complain), []);
  return (
    <ul class="files">
      {folder.value.files.map((file) => (
        <li key={file}>
          <button class="quiet grow" aria-current={file === path.value} onClick={() => open(file)}>
            <span class="faint">{file.slice(0, -baseName(file).length)}</span>
            {baseName(file)}
          </button>
          {!isLocal && (
            <button
              class="quiet faint"
              aria-label={`Download ${file}`}
              onClick={() => void saveCopy(file).catch(complain)}
            >
              Download
            </button>
          )}
          <button class="quiet faint" aria-label={`Delete ${file}`} onClick={() => void remove(file).catch(complain)}>
            Delete
          </button>
        </li>
      ))}
    </ul>
  );
}
