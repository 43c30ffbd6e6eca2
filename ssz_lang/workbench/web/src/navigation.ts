// What is in view: the tab, the dialog, and the place in the script.
import { signal } from "@preact/signals";
import { showLine } from "./editor/editor";
import { openText, path } from "./files/open_file";
import { listFiles } from "./files/store";
import { lanes } from "./python/lanes";
import { remembered, type Tab } from "./settings";
import { complain } from "./ui/notices";

const narrow = matchMedia("(max-width: 56rem)");
export const isNarrow = signal(narrow.matches);
narrow.onchange = () => (isNarrow.value = narrow.matches);

/** Whether the folder has been looked at, and what was open last time opened again. */
export const hasStarted = signal(false);
export const tab = remembered<Tab>("tab", "map");
export const gamePath = remembered<string | null>("game", null);
export const crewPath = remembered<string | null>("crew", null);
export const campaignPath = remembered<string | null>("campaign", null);

const scriptWhileWriting = remembered("script", true);
const scriptWhilePlaying = remembered("script in play", false);
export const showsScript = () =>
  ["play", "crews", "campaign"].includes(tab.value) ? scriptWhilePlaying : scriptWhileWriting;
export const dialog = signal<"files" | "new" | "share" | null>(null);
export const helpQuery = signal("");

export function showHelp(query: string) {
  helpQuery.value = query;
  tab.value = "help";
}

async function tabFor(file: string) {
  if (/\.jsonl$/i.test(file)) return "play";
  const sort = /\.ya?ml$/i.test(file) ? await lanes.table.call("crews.sort_of", { path: file }) : "text";
  return sort === "crew" ? "crews" : sort;
}

/** A game, a crew and a campaign each have a tab. Anything else goes to the editor. */
export async function openFile(file: string) {
  const place = await tabFor(file);
  if (place === "text") await openText(file);
  else {
    ({ play: gamePath, crews: crewPath, campaign: campaignPath })[place].value = file;
    tab.value = place;
  }
  await listFiles();
}

export async function goTo(file: string, line: number) {
  try {
    if (file !== path.value) await openText(file);
    showsScript().value = true;
    if (isNarrow.value) tab.value = "script";
    requestAnimationFrame(() => showLine(line)); // Once the editor is in view.
  } catch (problem) {
    complain(problem);
  }
}
