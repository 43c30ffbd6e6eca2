// Shows what has happened since the last answer, an event at a time.
import { batch, signal } from "@preact/signals";
import type { GameEvent, Model, Table } from "../python/player_methods";
import { remembered } from "../settings";

const DICE_PACE = 700; // Milliseconds.
const MOVE_PACE = 450;
const MOST_ROLLS = 2; // That stay in view: an attack and its defence.

export const animates = remembered("animate", !matchMedia("(prefers-reduced-motion: reduce)").matches);
/** The table as it stood at the event that is being shown, and how many events are still to come. */
export const moment = signal<{ models: Model[]; words: string; left: number } | null>(null);
export const rolls = signal<GameEvent[]>([]);

let timer = 0;
let unshown: GameEvent[] = [];

function addRolls(events: GameEvent[]) {
  rolls.value = [...rolls.value, ...events.filter((event) => event.dice.length)].slice(-MOST_ROLLS);
}

export function skip() {
  clearTimeout(timer);
  batch(() => {
    addRolls(unshown.splice(0));
    moment.value = null;
  });
}

export function animate(before: Table | null, view: Table) {
  skip();
  rolls.value = [];
  unshown = [...view.events];
  if (!before || !animates.value) {
    skip();
    return;
  }
  const old = new Map(before.models.map((model) => [model.id, model]));
  let models = view.models.map((model) => old.get(model.id) ?? { ...model, at: null });
  const isOwn = (model: Model) => view.sides.some((side) => side.index === model.side && !side.is_bots);

  // A person's own move needs no pause: they have just seen its path.
  function next() {
    for (let event = unshown.shift(); event; event = unshown.shift()) {
      const { changes, active } = event;
      const moves = models.some(
        (model) => model.id in changes && !isOwn(model) && String(changes[model.id]?.at) !== String(model.at),
      );
      models = models.map((model) => ({ ...model, ...changes[model.id], active: model.id === active }));
      addRolls([event]);
      if (unshown.length && (moves || event.dice.length)) {
        moment.value = { models, words: event.text, left: unshown.length };
        timer = window.setTimeout(next, event.dice.length ? DICE_PACE : MOVE_PACE);
        return;
      }
    }
    moment.value = null;
  }

  next();
}
