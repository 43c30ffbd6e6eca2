// A game to step through, with the line behind each event lit in the editor.
import { signal } from "@preact/signals";
import { room } from "../editor/checking";
import { lightLine, text } from "../editor/editor";
import { path, requireSaved } from "../files/open_file";
import { baseName } from "../files/store";
import { tab } from "../navigation";
import { crews } from "../playtest";
import { lanes } from "../python/lanes";
import { Frame } from "../ui/Frame";
import { working } from "../ui/notices";

/** `script` is the editor's text when the game was played. */
export const replay = signal<{ html: string; script: string } | null>(null);

room.subscribe(() => (replay.value = null));

export async function showReplay(page: () => Promise<string>) {
  await working("Playing that game again", async () => {
    await requireSaved();
    const script = text.value;
    replay.value = { html: await page(), script };
    tab.value = "replay";
  });
}

export async function watch(seed: string, bot = "greedy", rival_bot: string | null = null) {
  const now = room.value;
  if (now)
    await showReplay(() => lanes.reports.call("reports.replay", { ...now, crews: crews.value, seed, bot, rival_bot }));
}

function listen(frame: HTMLIFrameElement) {
  frame.addEventListener("moment", (event) => {
    const causes = (event as CustomEvent<{ file: string; line: number }[]>).detail;
    const own = causes.find(({ file }) => file === baseName(path.value ?? ""));
    lightLine(own && replay.value?.script === text.value ? own.line : null);
  });
  return () => lightLine(null);
}

export function ReplayPanel() {
  if (!replay.value) return <p class="empty">Choose a game to watch under Playtest.</p>;
  return <Frame title="Replay" html={replay.value.html} listen={listen} prepare={(_, frame) => frame.focus()} />;
}
