// The game on the table. Python saves it after every answer, so the page holds only the latest view of it.
import { batch, computed, effect, signal } from "@preact/signals";
import { hasErrors, isChecked, room } from "../editor/checking";
import { isSaved, path as openPath, revision } from "../files/open_file";
import { gamePath, hasStarted, tab } from "../navigation";
import { giveWayTo } from "../playtest";
import { lanes, type Failure } from "../python/lanes";
import type { Answer, Table } from "../python/player_methods";
import { isConnected } from "../python/transports";
import { asFailure, complain } from "../ui/notices";
import { coalesced, pause } from "../ui/timing";
import { animate, skip } from "./animation";

const SETTLING = 300; // Milliseconds with no edit, before the game is played again.

export const table = signal<Table | null>(null);
export const failure = signal<Failure | null>(null);
export const isBusy = signal(false);

giveWayTo("play", () => tab.value === "play" || tab.value === "campaign");

let shownFor = -1; // The revision of the files that the game was last read with.

export function show(view: Table) {
  const before = table.value?.path === view.path ? table.value : null;
  batch(() => {
    table.value = view;
    gamePath.value = view.path;
    failure.value = null;
    animate(before, view);
  });
}

export function showNew(view: Table) {
  shownFor = revision.value;
  batch(() => {
    table.value = null;
    show(view);
    tab.value = "play";
  });
}

/** One at a time, so that a double click is not taken for the answer to the next question. */
async function change(work: (now: Table) => Promise<Table>) {
  if (!table.value || isBusy.value) return;
  skip();
  isBusy.value = true;
  try {
    const view = await work(table.value);
    if (view.path === gamePath.value) show(view);
  } catch (problem) {
    complain(problem);
  } finally {
    isBusy.value = false;
  }
}

export const answer = (...answers: Answer[]) =>
  change(({ path, step }) => lanes.table.call("playing.answer", { path, step, answers }));
export const undo = () => change(({ path, step }) => lanes.table.call("playing.undo", { path, step }));
export const arrange = (bot_seats: number[], asking: string) =>
  change(({ path }) => lanes.table.call("playing.arrange", { path, bot_seats, asking }));

/** While the script has errors, the game goes on under the rules that it has. */
const wanted = computed(() => {
  const isSound = openPath.value === null || (isChecked.value && isSaved.value && !hasErrors.value);
  const isThere = table.value?.path === gamePath.value;
  if (tab.value !== "play" || gamePath.value === null || !isConnected.value || !hasStarted.value) return null;
  return isThere && !isSound ? null : `${revision.value} ${gamePath.value}`;
});

const follow = coalesced(async () => {
  const [now, path] = [wanted.value, gamePath.value];
  if (now === null || path === null) return;
  if (table.value?.path === path) {
    if (shownFor === revision.value) return;
    await pause(SETTLING);
    if (wanted.value !== now) return;
  }
  shownFor = revision.value;
  isBusy.value = true;
  try {
    const view = await lanes.table.call("playing.resume", { path, script: room.value?.path ?? null });
    if (path === gamePath.value) show(view);
  } catch (problem) {
    failure.value = asFailure(problem);
  } finally {
    isBusy.value = false;
  }
});

wanted.subscribe(() => void follow());
effect(() => {
  if (gamePath.value !== table.peek()?.path) table.value = failure.value = null;
});
