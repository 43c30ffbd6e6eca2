// Starts the page.
import { redo, undo } from "@codemirror/commands";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { room } from "./editor/checking";
import { view } from "./editor/editor";
import { LINK_MARK, takeFiles, takeLink } from "./files/exchange";
import { lastPath, path, synchronise } from "./files/open_file";
import { listFiles } from "./files/store";
import { campaignPath, crewPath, gamePath, hasStarted, openFile, tab } from "./navigation";
import { createFirstRoom } from "./panels/Guide";
import { lanes } from "./python/lanes";
import { isConnected, TOKEN } from "./python/transports";
import { isLocal } from "./settings";
import "./styles/all.css";
import { complain } from "./ui/notices";
import { pause } from "./ui/timing";

const RETRY_EVERY = 1500; // Milliseconds.

/** The address is left bare, so that copying it gives nothing away and a reload opens no link twice. */
function takeAddress() {
  const [query, link] = [
    new URLSearchParams(location.search),
    location.hash.startsWith(LINK_MARK) ? location.hash : null,
  ];
  const token = query.get("token");
  if (token) localStorage.setItem(TOKEN, token);
  history.replaceState(null, "", location.pathname);
  return { file: query.get("file"), link };
}

async function firstListing(): Promise<string[]> {
  for (;;) {
    try {
      return await listFiles();
    } catch (problem) {
      if (isConnected.value) throw problem;
      await pause(RETRY_EVERY);
    }
  }
}

async function start() {
  const { file, link } = takeAddress();
  for (const lane of [lanes.editor, lanes.games]) lane.call("playtest.warm_up", {}).catch(() => undefined);
  try {
    const files = await firstListing();
    for (const open of [gamePath, crewPath, campaignPath]) if (!files.includes(open.value ?? "")) open.value = null;
    if (room.value && !files.includes(room.value.path)) room.value = null;
    const scripts = files.filter((name) => name.toLowerCase().endsWith(".ssz") && !name.startsWith("rules/"));
    const first =
      file ??
      files.find((name) => name === lastPath.value) ??
      scripts.find((name) => name.startsWith("rooms/")) ??
      scripts[0];
    if (first !== undefined) await openFile(first);
    else if (!isLocal && !link) await openFile(await createFirstRoom());
  } finally {
    if (link) await takeLink(link);
    hasStarted.value = true;
  }
}

addEventListener("hashchange", () => {
  const { link } = takeAddress();
  if (link) void takeLink(link);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener(
  "drop",
  (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation(); // The editor would paste the file into the script.
    void takeFiles([...event.dataTransfer.files]);
  },
  { capture: true },
);
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  const isTyping = (event.target as Element).matches("input:not([type=range], [type=checkbox])");
  if (key === "s") void synchronise();
  else if ((key === "z" || key === "y") && tab.value === "map" && !isTyping)
    (key === "y" || event.shiftKey ? redo : undo)(view);
  else return;
  event.preventDefault();
});
effect(() => {
  // Asks the browser not to clear the files when it is short of room.
  if (!isLocal && path.value && "storage" in navigator) void navigator.storage.persist();
});

render(<App />, document.body);
start().catch(complain);
