// Where the static site keeps its files. Each save gives a file a new stamp, by which workers and tabs notice it.
import { openDB, type DBSchema } from "idb";
import type { Saved } from "../python/methods";

export type Stamps = Map<string, number>;
export type Texts = Record<string, string | null>; // A file that is gone is null.

interface Schema extends DBSchema {
  texts: { key: string; value: string };
  stamps: { key: string; value: number };
}

const VERSION = 1;
let opened: ReturnType<typeof openDB<Schema>> | undefined;

function database() {
  return (opened ??= openDB<Schema>("ssz-workbench", VERSION, {
    upgrade(made) {
      made.createObjectStore("texts");
      made.createObjectStore("stamps");
    },
  }));
}

const writing = async () => (await database()).transaction(["texts", "stamps"], "readwrite");

async function put(transaction: Awaited<ReturnType<typeof writing>>, path: string, text: string | null) {
  const [texts, stamps, stamp] = [transaction.objectStore("texts"), transaction.objectStore("stamps"), Math.random()];
  await Promise.all(
    text === null ? [texts.delete(path), stamps.delete(path)] : [texts.put(text, path), stamps.put(stamp, path)],
  );
  return stamp;
}

export const paths = async () => (await database()).getAllKeys("stamps");
export const read = async (path: string) => (await (await database()).get("texts", path)) ?? null;

export async function write(path: string, text: string, base: string | null): Promise<Saved> {
  const transaction = await writing();
  const theirs = (await transaction.objectStore("texts").get(path)) ?? null;
  if (theirs !== base && theirs !== text) return { saved: false, theirs };
  await Promise.all([put(transaction, path, text), transaction.done]);
  return { saved: true };
}

export async function remove(path: string) {
  const transaction = await writing();
  await Promise.all([put(transaction, path, null), transaction.done]);
}

/** Brings `known` up to date. */
export async function changedSince(known: Stamps): Promise<Texts> {
  const transaction = (await database()).transaction(["texts", "stamps"]);
  const store = transaction.objectStore("stamps");
  const [names, stamps] = await Promise.all([store.getAllKeys(), store.getAll()]);
  const now = new Map(names.map((name, index) => [name, stamps[index] ?? 0]));
  const changed: Texts = {};
  for (const path of new Set([...known.keys(), ...names])) {
    if (known.get(path) !== now.get(path)) changed[path] = (await transaction.objectStore("texts").get(path)) ?? null;
  }
  known.clear();
  now.forEach((stamp, path) => known.set(path, stamp));
  return changed;
}

/** Stores them all, or none if any has been saved by someone else since it was `known`. */
export async function storeIfUnchanged(changed: Texts, known: Stamps): Promise<boolean> {
  const files = Object.entries(changed);
  if (!files.length) return true;
  const transaction = await writing();
  const stamps = await Promise.all(files.map(([path]) => transaction.objectStore("stamps").get(path)));
  if (files.some(([path], index) => stamps[index] !== known.get(path))) {
    for (const [path] of files) known.set(path, NaN); // The worker's copies are wrong now.
    return false;
  }
  for (const [path, text] of files) known.set(path, await put(transaction, path, text));
  await transaction.done;
  return true;
}
