// What is in view: the tab, the dialog, and the place in the script.
import { signal } from "@preact/signals";
import { showLine } from "./editor/editor";
import { openText, path } from "./files/open_file";
import { listFiles } from "./files/store";
import { remembered, type Tab } from "./settings";
import { complain } from "./ui/notices";

const narrow = matchMedia("(max-width: 56rem)");
export const isNarrow = signal(narrow.matches);
narrow.onchange = () => (isNarrow.value = narrow.matches);

export const tab = remembered<Tab>("tab", "map");
export const showsScript = remembered("script", true);
export const dialog = signal<"files" | "new" | "share" | null>(null);
export const helpQuery = signal("");

export function showHelp(query: string) {
  helpQuery.value = query;
  tab.value = "help";
}

export async function openFile(file: string) {
  dialog.value = null;
  await openText(file);
  await listFiles();
}

export async function goTo(file: string, line: number) {
  try {
    if (file !== path.value) await openText(file);
    showsScript.value = true;
    if (isNarrow.value) tab.value = "script";
    requestAnimationFrame(() => showLine(line)); // Once the editor is in view.
  } catch (problem) {
    complain(problem);
  }
}
