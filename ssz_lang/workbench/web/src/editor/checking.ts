// Checks the open script after each edit, and has Python rewrite it for the map and the sliders.
import { setDiagnostics } from "@codemirror/lint";
import { batch, computed, effect, signal } from "@preact/signals";
import { isSaved, path, revision } from "../files/open_file";
import { listFiles } from "../files/store";
import { Failure, lanes } from "../python/lanes";
import type { Checked, Rewrites, Rewritten, Room } from "../python/methods";
import { isConnected } from "../python/transports";
import { remembered } from "../settings";
import { asFailure, complain } from "../ui/notices";
import { coalesced } from "../ui/timing";
import { changeText, offsetsOf, text, view } from "./editor";

export const checked = signal<(Checked & { path: string; text: string }) | null>(null);
export const checkFailure = signal<Failure | null>(null);
/** The room that is played and printed. It stays while a file with no room is open, such as one of enemies. */
export const room = remembered<Room | null>("room", null);

export const isChecked = computed(() => checked.value?.path === path.value && checked.value.text === text.value);
export const hasErrors = computed(() => checked.value?.faults.some((fault) => fault.severity === "error") ?? false);
/** Whether the saved room is what the editor shows, and can be played. */
export const isPlayable = computed(() => room.value !== null && isChecked.value && isSaved.value && !hasErrors.value);

export const check = coalesced(async () => {
  const draft = { path: path.value ?? "", text: text.value };
  if (path.value === null) {
    checked.value = null;
    return;
  }
  try {
    const found = await lanes.editor.call("editing.check", { ...draft, room: room.value?.room ?? null });
    if (draft.path !== path.value || draft.text !== text.value) return;
    const marks = found.faults.map(({ at, shown, notes, severity }) => ({
      ...offsetsOf(at),
      severity,
      message: [shown, ...notes].join("\n"),
    }));
    view.dispatch(setDiagnostics(view.state, marks));
    batch(() => {
      checked.value = { ...found, ...draft };
      checkFailure.value = null;
      const isOther = found.room !== room.value?.room || draft.path !== room.value.path;
      if (found.room !== null && isOther) room.value = { path: draft.path, room: found.room };
    });
  } catch (problem) {
    checkFailure.value = asFailure(problem);
  }
});

effect(() => {
  // A script is checked as it is typed, and any other file as it is saved.
  const isScript = path.value?.toLowerCase().endsWith(".ssz");
  if (isConnected.value && (isScript ? text.value.length >= 0 : isSaved.value)) void check();
});

// The files that it uses may have been edited in another program meanwhile.
addEventListener("focus", () => {
  void check();
  listFiles().catch(() => undefined);
});

export function refresh() {
  revision.value++;
  void check();
}

let rewrites: Promise<unknown> = Promise.resolve();

/** Each starts from the text that the one before has left. The result is null if it could not be done. */
export function rewrite<Name extends keyof Rewrites>(method: Name, params: Rewrites[Name]): Promise<Rewritten | null> {
  const done = rewrites.then(async () => {
    const draft = { path: path.value ?? "", text: text.value };
    const result = await lanes.editor.call<keyof Rewrites>(method, { ...params, ...draft });
    if (draft.path !== path.value || draft.text !== text.value) {
      throw new Failure("The script changed meanwhile, so that was not done.");
    }
    changeText(result.text);
    return result;
  });
  return (rewrites = done.catch((problem: unknown) => {
    complain(problem);
    return null;
  }));
}
