import { effect, signal, useSignal } from "@preact/signals";
import { room } from "../editor/checking";
import { revision } from "../files/open_file";
import { saveCopy } from "../files/Opener";
import { listFiles } from "../files/store";
import { crewPath, goTo, tab } from "../navigation";
import { chooseCrews, crews } from "../playtest";
import { lanes, type Failure } from "../python/lanes";
import type { Crew, KnownCrews } from "../python/player_methods";
import { isLocal } from "../settings";
import { Dialog } from "../ui/dialogs";
import { Failed } from "../ui/Faults";
import { Choice } from "../ui/fields";
import { Frame, printFrame } from "../ui/Frame";
import { asFailure, complain, notify, working } from "../ui/notices";
import { Builder, type Change } from "./Builder";
import { useKnownCrews } from "./known";

const CARD = "Roster card";
const crew = signal<Crew | null>(null);
const failure = signal<Failure | null>(null);
const card = signal<string | null>(null);
const underWay = signal(0);

effect(() => {
  const path = crewPath.value;
  if (path !== crew.peek()?.path) crew.value = failure.value = null;
  if (path === null || tab.value !== "crews") return;
  lanes.table.call("crews.read", { path }).then(
    (found) => path === crewPath.value && (crew.value = found),
    (problem: unknown) => (failure.value = asFailure(problem)),
  );
});

let changes: Promise<unknown> = Promise.resolve();

/** Each starts from the crew that the one before has left. */
const change: Change = (person, key, given) => {
  underWay.value++;
  changes = changes
    .then(async () => {
      const [now, who] = [crew.value, crew.value?.people[person ?? 0]];
      if (!now || !who) return;
      const value = typeof given === "function" ? given(who) : given;
      const changed = await lanes.table.call("crews.change", { path: now.path, base: now.text, person, key, value });
      if (changed.path === crewPath.value) crew.value = changed;
      if (changed.notice) notify(changed.notice);
      if (crews.value.includes(now.path)) revision.value++;
    })
    .catch(complain)
    .finally(() => underWay.value--);
};

function create(ruleset: string, like: string | null) {
  void working("Making the crew", async () => {
    crewPath.value = await lanes.table.call("crews.create", { ruleset, like, near: room.value?.path ?? null });
    await listFiles();
  });
}

function Choosing({ known }: { known: KnownCrews }) {
  const chosen = useSignal<string | null>(null);
  const ruleset = chosen.value ?? known.ruleset;
  const own = known.crews.filter(({ is_own }) => is_own);
  return (
    <div class="page narrow">
      {own.length > 0 && <h2>Your crews</h2>}
      <div class="options">
        {own.map(({ id, name }) => (
          <button key={id} onClick={() => (crewPath.value = id)}>
            {name} <small class="faint">{id}</small>
          </button>
        ))}
      </div>
      <h2>A new crew</h2>
      <div class="row">
        <Choice
          label="Game"
          value={ruleset}
          options={known.rulesets.map((name) => [name, name])}
          onChange={(name) => (chosen.value = name)}
        />
        <button class="primary" onClick={() => create(ruleset, null)}>
          Start from a random one
        </button>
      </div>
      <h3>Or from a ready one</h3>
      <div class="tiles">
        {known.crews
          .filter((one) => !one.is_own && one.ruleset === ruleset)
          .map(({ id, name }) => (
            <button key={id} onClick={() => create(ruleset, id)}>
              {name}
            </button>
          ))}
      </div>
    </div>
  );
}

function Building({ now, known }: { now: Crew; known: KnownCrews | null }) {
  const isRated = crews.value[0] === now.path;
  const showCard = () =>
    working("Making the card", async () => (card.value = await lanes.table.call("crews.card", { path: now.path })));
  return (
    <div id="crew" class="page" aria-busy={underWay.value > 0}>
      <div class="row sticky">
        <button class="quiet" onClick={() => (crewPath.value = null)}>
          All crews
        </button>
        <span id="legality" class={`verdict ${now.faults.length ? "bad" : "good"}`}>
          {now.faults.length ? `Rules broken: ${now.faults.length}` : "A legal crew"}
        </span>
        {room.value && known?.ruleset === now.ruleset && (
          <button
            aria-pressed={isRated}
            class={isRated ? "" : "primary"}
            onClick={() => chooseCrews(isRated ? [] : [now.path, ...crews.value.slice(1)])}
          >
            {isRated ? "Rate the usual crew instead" : "Rate it in the open room"}
          </button>
        )}
        <button onClick={() => void showCard()}>Roster card</button>
        {!isLocal && <button onClick={() => void saveCopy(now.path).catch(complain)}>Download</button>}
      </div>
      <Builder crew={now} change={change} />
      <p class="faint">It is saved as you go, in {now.path}.</p>
      {card.value !== null && (
        <Dialog title={CARD} onClose={() => (card.value = null)}>
          <Frame title={CARD} html={card.value} />
          <div class="row end">
            <button class="primary" onClick={() => printFrame(CARD)}>
              Print
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

export function CrewsPanel() {
  const known = useKnownCrews();
  if (crew.value) return <Building now={crew.value} known={known} />;
  if (crewPath.value === null && known) return <Choosing known={known} />;
  if (!failure.value) return <p class="empty">Reading the crews…</p>;
  return (
    <div class="page narrow">
      <Failed failure={failure.value} />
      <div class="row">
        <button onClick={() => (crewPath.value = null)}>All crews</button>
        <button onClick={() => crewPath.value && void goTo(crewPath.value, 1)}>Mend its text</button>
      </div>
    </div>
  );
}
