// What `page.py` writes into the page, and what this browser remembers between visits.
import { effect, signal, type Signal } from "@preact/signals";

export type Tab =
  "script" | "map" | "playtest" | "rating" | "sheet" | "replay" | "play" | "crews" | "campaign" | "help";

export interface GuideStep {
  title: string;
  text: string;
  tab: Tab;
  old: string;
  new: string;
}

interface Settings {
  folder: string | null;
  colours: { long_text: string; patterns: [pattern: string, token: string][] };
  book: { name: string; title: string; ruleset: string }[];
  guide: { file: string; script: string; steps: GuideStep[] };
  file_bytes: number;
  archive_bytes: number;
}

export const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "") as Settings;
export const isLocal = settings.folder !== null;

/** Two folders may be served at one address on different days, so each has its own keys. */
export const keyOf = (name: string) => `ssz:${settings.folder ?? "site"}:${name}`;

export function keep(storage: Storage, name: string, value: unknown): boolean {
  try {
    storage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false; // It is full.
  }
}

/** Each tab has its own value, and a new tab starts with the latest. */
export function remembered<T>(name: string, initial: T): Signal<T> {
  const kept = sessionStorage.getItem(keyOf(name)) ?? localStorage.getItem(keyOf(name));
  const value = signal(kept === null ? initial : (JSON.parse(kept) as T));
  effect(() => {
    for (const storage of [sessionStorage, localStorage]) keep(storage, name, value.value);
  });
  return value;
}
