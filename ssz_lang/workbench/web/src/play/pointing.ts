// What is being looked at or weighed before an answer. None of it changes the game.
import { batch, computed, effect, signal } from "@preact/signals";
import { tab } from "../navigation";
import { lanes } from "../python/lanes";
import type { Point } from "../python/methods";
import type { Given, Hint, Inspected, NextValue, Offer, Preview } from "../python/player_methods";
import { complain, notify } from "../ui/notices";
import { coalesced } from "../ui/timing";
import { answer, isBusy, table } from "./game";

export const selected = signal<string | null>(null);
export const inspected = signal<(Inspected & { id: string }) | null>(null);
/** Where the mover would go: a point, or the goal of an offer. It is `held` while it waits to be confirmed. */
export const aim = signal<{ to: Point; held: boolean } | { offer: number } | null>(null);
export const preview = signal<Preview | null>(null);
export const odds = signal<{ done: boolean; odds: Record<number, string> }>({ done: true, odds: {} });
export const hint = signal<Hint | null>(null);
export const order = signal<{ offer: Offer; given: Given[]; next: NextValue } | null>(null);

/** The model that pointing at the table would move, and the option that Activates it if it is not yet active. */
export const mover = computed(() => {
  const prompt = table.value?.prompt;
  if (prompt?.sort === "orders") return prompt.can_move && !order.value ? { id: prompt.model, option: null } : null;
  const chosen =
    prompt?.sort === "activate" ? prompt.options.find(({ model }) => model && model === selected.value) : undefined;
  return chosen?.model ? { id: chosen.model, option: chosen.option } : null;
});

/** Its result is dropped if the game has moved on meanwhile, and then so is any failure. */
async function ask<T>(call: (path: string) => Promise<T>): Promise<T | undefined> {
  const now = table.value;
  if (!now || isBusy.value) return undefined;
  try {
    const result = await call(now.path);
    return table.value === now ? result : undefined;
  } catch (problem) {
    if (table.value === now) complain(problem);
    return undefined;
  }
}

const inspect = coalesced(async () => {
  const id = selected.value;
  const isInPlay = table.value?.models.some((model) => model.id === id && model.in_play);
  if (id === null || !isInPlay || inspected.value?.id === id) return;
  const found = await ask((path) => lanes.table.call("playing.inspect", { path, model: id }));
  if (found && selected.value === id) inspected.value = { ...found, id };
});

const previewTo = (model: string, to: Point) => ask((path) => lanes.table.call("playing.preview", { path, model, to }));

const lookAhead = coalesced(async () => {
  const [now, who] = [aim.value, mover.value];
  if (!now || !who) return;
  const found = await ("to" in now
    ? previewTo(who.id, now.to)
    : ask((path) => lanes.table.call("playing.preview_offer", { path, offer: now.offer })));
  if (aim.value && found !== undefined) preview.value = found;
});

const weigh = coalesced(async () => {
  while (!odds.value.done && tab.value === "play" && table.value?.prompt?.sort === "orders") {
    const found = await ask((path) => lanes.table.call("playing.odds", { path }));
    if (!found) return;
    odds.value = found;
  }
});

table.subscribe((now) => {
  batch(() => {
    inspected.value = aim.value = preview.value = hint.value = order.value = null;
    selected.value = now?.prompt?.model ?? null;
    odds.value = { done: false, odds: {} };
  });
});
effect(() => {
  if (inspected.value?.id !== selected.value) inspected.value = null;
  if (!isBusy.value && table.value && tab.value === "play") {
    void inspect();
    void weigh();
  }
});
aim.subscribe((now) => {
  if (now) void lookAhead();
  else preview.value = null;
});

export function select(id: string | null) {
  aim.value = null;
  selected.value = id;
}

/** A move that brings a Save goes ahead only once that Save has been seen. */
export async function moveTo(to: Point) {
  const [who, seen] = [mover.value, preview.value?.hazards ?? []];
  const found = who && (await previewTo(who.id, to));
  if (!who || !found || mover.value?.id !== who.id) return;
  if (found.refusal || found.hazards.some((hazard) => !seen.includes(hazard))) {
    aim.value = { to, held: true };
    preview.value = found;
  } else if (who.option === null) await answer({ move: to });
  else await answer({ option: who.option }, { move: to, ends_at: found.path.at(-1) });
}

export async function askBot() {
  hint.value = (await ask((path) => lanes.table.call("playing.hint", { path }))) ?? null;
}

export async function explain() {
  const reasons = await ask((path) => lanes.table.call("playing.why_not", { path }));
  if (reasons) notify(reasons.join(" ") || "Every action that it has is listed.");
}

/** Asks for an order's values one by one, and gives it when it has them all. */
export async function compose(offer: Offer, given: Given[]) {
  const name = offer.order;
  if (name === null) return answer({ offer: offer.offer });
  const next = await ask((path) => lanes.table.call("playing.next_value", { path, order: name, given }));
  if (next) order.value = { offer, given, next };
  else if (next === null) await answer({ order: name, with: given });
}
