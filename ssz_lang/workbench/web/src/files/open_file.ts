// The file in the editor. It is saved as it is typed, but never over a version that this page has not seen.
import { batch, computed, signal } from "@preact/signals";
import { changeText, loadText, text, whenEdited } from "../editor/editor";
import { Failure } from "../python/lanes";
import { remembered, settings } from "../settings";
import { ask } from "../ui/dialogs";
import { messageOf, notify } from "../ui/notices";
import { coalesced } from "../ui/timing";
import * as journal from "./journal";
import { baseName, create, listFiles, store } from "./store";

const LOOK_EVERY = 1500; // Milliseconds.

export const lastPath = remembered<string | null>("file", null);
export const path = signal<string | null>(null);
const stored = signal<string | null>(null); // The file's text, as this page last read or wrote it.
export const isSaved = computed(() => path.value === null || text.value === stored.value);
export const saveFailure = signal("");
/** Counts the changes to any file, after each of which a room may play differently. */
export const revision = signal(0);

let isJournalled = true;

function keepJournal() {
  if (path.value === null) return;
  if (isSaved.value) journal.forget(path.value);
  else isJournalled = journal.note(path.value, { text: text.value, base: stored.value });
}

function settle(now: string | null) {
  batch(() => {
    stored.value = now;
    revision.value++;
  });
  keepJournal();
}

function show(file: string | null, typed: string, base: string | null) {
  batch(() => {
    path.value = lastPath.value = file;
    saveFailure.value = "";
    loadText(typed, file?.toLowerCase().endsWith(".ssz") ?? false);
    settle(base);
  });
}

function adopt(theirs: string) {
  batch(() => {
    changeText(theirs);
    settle(theirs);
  });
}

async function resolveClash(file: string, theirs: string | null) {
  const name = baseName(file);
  if (theirs === null) {
    const choices = { close: "Close it", mine: "Save it again" };
    if ((await ask(`${name} was deleted or moved`, "The text is still here.", choices, true)) === "close") {
      journal.forget(file);
      show(null, "", null);
      await listFiles();
    } else settle(null);
    return;
  }
  const choices = { theirs: "Use the other version", mine: "Overwrite it with mine", both: "Keep both" };
  const why = "Another program or tab saved it while you had changes of your own. Nothing has been overwritten.";
  const choice = await ask(`${name} was changed elsewhere`, why, choices, true);
  if (choice === "mine") settle(theirs);
  else if (choice === "theirs") adopt(theirs);
  else {
    const copy = await create(file.replace(/(\.\w+)$/, "_mine$1"), text.value);
    journal.forget(file);
    show(copy, text.value, text.value);
    notify(`Your version is now ${baseName(copy)}.`);
  }
}

async function step(file: string) {
  if (isSaved.value) {
    const theirs = await store.read(file);
    if (file !== path.value || theirs === stored.value) return;
    if (theirs === null || text.value !== stored.value) return resolveClash(file, theirs);
    adopt(theirs);
    notify(`${baseName(file)} was changed elsewhere, and this is its new text.`);
    return;
  }
  const typed = text.value;
  if (new Blob([typed]).size > settings.file_bytes) {
    throw new Failure(`A file may have at most ${settings.file_bytes.toLocaleString("en")} bytes.`);
  }
  const result = await store.write(file, typed, stored.value);
  if (file !== path.value) return;
  if (result.saved) settle(typed);
  else await resolveClash(file, result.theirs);
}

/** Saves what is typed, or else looks for changes made elsewhere. */
export const synchronise = coalesced(async () => {
  try {
    do if (path.value !== null) await step(path.value);
    while (!isSaved.value);
    saveFailure.value = "";
  } catch (problem) {
    saveFailure.value = messageOf(problem);
  }
});

/** For work that reads the file, and not the editor. */
export async function requireSaved() {
  if (!isSaved.value) await synchronise();
  if (!isSaved.value) throw new Failure(`The script is not saved. ${saveFailure.value}`);
}

/** What is unsaved of the file that is open now stays in the journal. */
export async function openText(file: string | null) {
  if (!isSaved.value) await synchronise();
  if (!isSaved.value && !isJournalled) throw new Failure("Save a copy of this file first: it cannot be kept.");
  if (file === null) {
    show(null, "", null);
    return;
  }
  const [theirs, unsaved] = [await store.read(file), journal.recover(file)];
  if (unsaved && unsaved.text !== theirs) {
    show(file, unsaved.text, unsaved.base);
    notify("Your unsaved changes have been brought back.");
    void synchronise();
  } else if (theirs === null) throw new Failure(`There is no file called ${file}.`);
  else show(file, theirs, theirs);
}

whenEdited(() => {
  keepJournal();
  void synchronise();
});
setInterval(() => {
  if (!document.hidden || !isSaved.value) void synchronise();
}, LOOK_EVERY);
addEventListener("beforeunload", (event) => {
  if (!isSaved.value && !isJournalled) event.preventDefault();
});
