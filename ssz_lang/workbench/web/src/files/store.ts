// The author's files: those of a folder, or those that this browser keeps.
import { signal } from "@preact/signals";
import { lanes } from "../python/lanes";
import type { Saved } from "../python/methods";
import { isLocal } from "../settings";
import * as database from "./database";

interface Store {
  listed(): Promise<{ name: string; files: string[] }>;
  read(path: string): Promise<string | null>;
  /** Saves only if the file still has the text `base`, which is null for a new one. */
  write(path: string, text: string, base: string | null): Promise<Saved>;
  remove(path: string): Promise<unknown>;
}

const inFolder: Store = {
  listed: () => lanes.files.call("files.listed", {}),
  read: (path) => lanes.files.call("files.read", { path }),
  write: (path, text, base) => lanes.files.call("files.write", { path, text, base }),
  remove: (path) => lanes.files.call("files.remove", { path }),
};

const inBrowser: Store = { ...database, listed: async () => ({ name: "this browser", files: await database.paths() }) };

export const store = isLocal ? inFolder : inBrowser;
export const folder = signal({ name: "", files: [] as string[] });

export async function listFiles() {
  folder.value = await store.listed();
  return folder.value.files;
}

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** Under this name, or the first one like it that is free. */
export async function create(wanted: string, text: string) {
  for (let number = 1; ; number++) {
    const path = number > 1 ? wanted.replace(/(\.\w+)$/, `_${number}$1`) : wanted;
    if ((await store.write(path, text, null)).saved) return path;
  }
}
