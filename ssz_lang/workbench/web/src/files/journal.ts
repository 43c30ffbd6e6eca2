// Text that has been typed but not yet saved. It is kept at each key press, so it outlasts a crash or a stopped server.
import { keep, keyOf } from "../settings";

export interface Unsaved {
  text: string;
  base: string | null;
}

const TAB = Math.random().toString(36).slice(2);
const nameOf = (path: string, tab: string) => `unsaved:${path}:${tab}`;

export const note = (path: string, unsaved: Unsaved) => keep(localStorage, nameOf(path, TAB), unsaved);
export const forget = (path: string) => localStorage.removeItem(keyOf(nameOf(path, TAB)));

/** What any tab has left unsaved of a file. It is this tab's from now on. */
export function recover(path: string): Unsaved | null {
  const key = Object.keys(localStorage).find((one) => one.startsWith(keyOf(nameOf(path, ""))));
  if (key === undefined) return null;
  const unsaved = JSON.parse(localStorage.getItem(key) ?? "") as Unsaved;
  localStorage.removeItem(key);
  note(path, unsaved);
  return unsaved;
}
