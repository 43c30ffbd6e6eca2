// The page's frame: the bar at the top, the script, and the tabs beside it.
import { effect } from "@preact/signals";
import type { ComponentType, TargetedKeyboardEvent } from "preact";
import { CampaignPanel } from "./campaign/CampaignPanel";
import { CrewsPanel } from "./crews/CrewsPanel";
import { check, checked, room } from "./editor/checking";
import { ScriptPane } from "./editor/ScriptPane";
import { isSaved, path, saveFailure } from "./files/open_file";
import { FileList, FromElsewhere } from "./files/Opener";
import { Share } from "./files/Share";
import { Starters } from "./files/Starters";
import { baseName, folder } from "./files/store";
import { ARROWS } from "./map/Board";
import { MapPanel } from "./map/MapPanel";
import { dialog, hasStarted, isNarrow, showsScript, tab } from "./navigation";
import { Guide } from "./panels/Guide";
import { HelpPanel } from "./panels/HelpPanel";
import { PlaytestPanel } from "./panels/PlaytestPanel";
import { RatingPanel } from "./panels/RatingPanel";
import { replay, ReplayPanel } from "./panels/ReplayPanel";
import { SheetPanel } from "./panels/SheetPanel";
import { WinRate } from "./panels/WinRate";
import { PlayPanel } from "./play/PlayPanel";
import { isConnected } from "./python/transports";
import { isLocal, remembered, type Tab } from "./settings";
import { Dialog, Questions } from "./ui/dialogs";
import { Notices } from "./ui/notices";

const PANELS: Partial<Record<Tab, [title: string, panel: ComponentType]>> = {
  map: ["Map", MapPanel],
  playtest: ["Playtest", PlaytestPanel],
  replay: ["Replay", ReplayPanel],
  rating: ["Rating", RatingPanel],
  sheet: ["Sheet", SheetPanel],
  play: ["Play", PlayPanel],
  crews: ["Crews", CrewsPanel],
  campaign: ["Campaign", CampaignPanel],
  help: ["Help", HelpPanel],
};

const NEED_NO_ROOM: Tab[] = ["play", "crews", "campaign", "help"];

const theme = remembered<"light" | "dark" | null>("theme", null);
const isDark = () => (theme.value ? theme.value === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);

effect(() => {
  document.documentElement.style.colorScheme = theme.value ?? "";
  document.title = `${path.value ? `${baseName(path.value)} · ` : ""}ssz workbench`;
  if (tab.value === "script" && !isNarrow.value) tab.value = "map";
});

function RoomChoice() {
  const now = checked.value;
  if (!now || now.rooms.length < 2) return null;
  const choose = (name: string) => {
    room.value = { path: now.path, room: name };
    void check();
  };
  return (
    <select aria-label="Room" value={now.room ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
      {now.rooms.map(({ name, title }) => (
        <option key={name} value={name}>
          {title}
        </option>
      ))}
    </select>
  );
}

function Bar() {
  const saved = isLocal ? "Saved" : "Saved in this browser";
  return (
    <header class="bar">
      <h1>
        ssz <span>workbench</span>
      </h1>
      {path.value !== null && <span class="file-name">{path.value}</span>}
      <RoomChoice />
      {path.value !== null && (
        <span id="saved" class="faint">
          {isSaved.value ? saved : "Not saved yet"}
        </span>
      )}
      <nav class="row push" aria-label="Files">
        <button class="quiet" onClick={() => (dialog.value = "new")}>
          New
        </button>
        <button class="quiet" onClick={() => (dialog.value = "files")}>
          Files
        </button>
        <button class="quiet" onClick={() => (theme.value = isDark() ? "light" : "dark")}>
          {isDark() ? "Light" : "Dark"}
        </button>
        <button disabled={path.value === null} onClick={() => (dialog.value = "share")}>
          Share
        </button>
      </nav>
    </header>
  );
}

function Banner() {
  if (!isConnected.value) {
    return (
      <p class="banner" role="alert">
        The server has stopped, or this page lacks its token. Run <code>ssz workbench</code>, and open the address that
        it prints.
        {path.value !== null && " What you type is kept in this browser until then."}
      </p>
    );
  }
  return saveFailure.value ? (
    <p class="banner" role="alert">
      {saveFailure.value} Your text is kept in this browser, and Share can save a copy.
    </p>
  ) : null;
}

function Tabs() {
  const names = (Object.keys(PANELS) as Tab[]).filter(
    (name) => name !== "replay" || replay.value || tab.value === name,
  );
  const all: Tab[] = isNarrow.value ? ["script", ...names] : names;

  function step(event: TargetedKeyboardEvent<HTMLDivElement>) {
    const index = (all.indexOf(tab.value) + (ARROWS[event.key]?.[0] ?? NaN) + all.length) % all.length;
    const name = all[index];
    if (!name) return;
    tab.value = name;
    event.currentTarget.querySelectorAll("button")[index]?.focus();
  }

  return (
    <div class="tabs">
      <div role="tablist" aria-label="Views" onKeyDown={step}>
        {all.map((name) => (
          <button
            key={name}
            role="tab"
            aria-selected={tab.value === name}
            tabIndex={tab.value === name ? 0 : -1}
            onClick={() => (tab.value = name)}
          >
            {PANELS[name]?.[0] ?? "Script"}
          </button>
        ))}
      </div>
      {!isNarrow.value && (
        <button class="quiet faint" onClick={() => (showsScript().value = !showsScript().value)}>
          {showsScript().value ? "Hide the script" : "Show the script"}
        </button>
      )}
    </div>
  );
}

function Welcome() {
  return (
    <main class="welcome">
      <h2>Write a room, and see how it plays</h2>
      <Starters />
      <h3>Or just play</h3>
      <div class="row">
        <button onClick={() => (tab.value = "crews")}>Build a crew</button>
        <button onClick={() => (tab.value = "campaign")}>Play a campaign</button>
      </div>
      <h3>Or open a file</h3>
      <FileList />
      <FromElsewhere />
    </main>
  );
}

function Workspace() {
  const [title, Panel] = PANELS[tab.value] ?? [];
  const hidesScript = path.value === null || (isNarrow.value ? tab.value !== "script" : !showsScript().value);
  return (
    <main class={`workspace${hidesScript ? " wide" : ""}`}>
      <ScriptPane hidden={hidesScript} />
      <div class="top">
        {isNarrow.value && <Guide />}
        <Tabs />
        {!["play", "campaign", "replay"].includes(tab.value) && <WinRate />}
      </div>
      {Panel && (
        <section class="panel" role="tabpanel" aria-label={title}>
          <Panel />
        </section>
      )}
    </main>
  );
}

function Dialogs() {
  const close = () => (dialog.value = null);
  if (dialog.value === "new")
    return (
      <Dialog key="new" title="A new room" onClose={close}>
        <Starters />
      </Dialog>
    );
  if (dialog.value === "share" && path.value)
    return (
      <Dialog key="share" title="Share this room" onClose={close}>
        <Share file={path.value} />
      </Dialog>
    );
  if (dialog.value !== "files") return null;
  return (
    <Dialog key="files" title={`Files in ${folder.value.name}`} onClose={close}>
      <FileList />
      <FromElsewhere />
    </Dialog>
  );
}

export function App() {
  return (
    <>
      <Bar />
      <Banner />
      {path.value !== null || (hasStarted.value && NEED_NO_ROOM.includes(tab.value)) ? (
        <Workspace />
      ) : (
        hasStarted.value && <Welcome />
      )}
      <Dialogs />
      <Questions />
      <Notices />
    </>
  );
}
