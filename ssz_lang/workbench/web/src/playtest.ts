// Keeps the win rate up to date. Any change starts the games again, and those under way are dropped.
import { batch, computed, effect, signal } from "@preact/signals";
import { isPlayable, room } from "./editor/checking";
import { revision } from "./files/open_file";
import { Cancelled, lanes, type Failure } from "./python/lanes";
import type { Playtest, Seats, SetUp } from "./python/methods";
import { isConnected } from "./python/transports";
import { isLocal, remembered } from "./settings";
import { asFailure } from "./ui/notices";
import { coalesced, pause } from "./ui/timing";

const SETTLING = 60; // Milliseconds with no change, before games start.
const GRACE = isLocal ? 1000 : 10_000; // Stale work gets about as long to end as a new Python takes to start.
const ENOUGH_TO_COMPARE = 20; // Games.

export const seed = remembered("seed", 1);
export const games = remembered("games", 200);
export const crewsByRoom = remembered<Record<string, string[]>>("crews", {});
export const roomKey = computed(() => (room.value ? `${room.value.path}#${room.value.room}` : ""));
/** Seats that these leave empty get the ruleset's usual crew. */
export const crews = computed(() => crewsByRoom.value[roomKey.value] ?? []);
export const chooseCrews = (chosen: string[]) =>
  (crewsByRoom.value = { ...crewsByRoom.value, [roomKey.value]: chosen });

export const playtest = signal<Playtest | null>(null);
export const setUp = signal<SetUp | null>(null);
export const seats = signal<Seats | null>(null);
export const failure = signal<Failure | null>(null);
export const isStale = signal(true);
/** Other work that wants the processors. The games wait until there is none. */
export const rivals = signal<string[]>([]);

const wanted = computed(() => {
  if (!isPlayable.value || !room.value || !isConnected.value) return null;
  return {
    revision: revision.value,
    call: { ...room.value, crews: crews.value, seed: seed.value, games: games.value },
  };
});

let before = { key: "", won: "" };
let impatience = 0;

async function playAll(now: NonNullable<typeof wanted.value>) {
  const key = `${roomKey.value} ${now.call.seed}`;
  const isWanted = () => wanted.value === now;
  const mayGoOn = async () => {
    while (rivals.value.length && isWanted()) await pause(200);
    return isWanted();
  };
  const started = await lanes.games.call("playtest.start", {
    ...now.call,
    before: before.key === key ? before.won : "",
  });
  if (!isWanted()) return;
  batch(() => {
    setUp.value = started.set_up;
    seats.value = started.seats;
    failure.value = null;
  });
  while (await mayGoOn()) {
    const figures = await lanes.games.call("playtest.more", {});
    if (!isWanted()) return;
    batch(() => {
      playtest.value = figures;
      isStale.value = false;
    });
    if (figures.games >= ENOUGH_TO_COMPARE || figures.done) before = { key, won: figures.won };
    if (figures.done) return;
  }
}

let isPlaying = false;

const follow = coalesced(async () => {
  const now = wanted.value;
  await pause(SETTLING);
  if (!now || wanted.value !== now) return;
  isPlaying = true;
  try {
    await playAll(now);
    await lanes.games.call("playtest.stop", {});
  } catch (problem) {
    if (wanted.value === now && !(problem instanceof Cancelled)) failure.value = asFailure(problem);
  } finally {
    isPlaying = false;
    clearTimeout(impatience);
    impatience = 0;
  }
});

wanted.subscribe(() => {
  isStale.value = true;
  if (isPlaying) impatience ||= window.setTimeout(() => lanes.games.stop(), GRACE);
  void follow();
});

roomKey.subscribe(() => {
  playtest.value = setUp.value = seats.value = failure.value = null;
});

export function giveWayTo(name: string, isBusy: () => boolean) {
  effect(() => {
    rivals.value = [...rivals.peek().filter((one) => one !== name), ...(isBusy() ? [name] : [])];
  });
}
