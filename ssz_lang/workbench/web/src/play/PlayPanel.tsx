import { effect, signal } from "@preact/signals";
import { finishGame, isCampaignGame } from "../campaign/state";
import { saveCopy } from "../files/Opener";
import { gamePath } from "../navigation";
import { showReplay } from "../panels/ReplayPanel";
import { Failure, lanes } from "../python/lanes";
import type { Table } from "../python/player_methods";
import { isLocal } from "../settings";
import { Dialog } from "../ui/dialogs";
import { Failed } from "../ui/Faults";
import { Choice, Tick } from "../ui/fields";
import { complain, working } from "../ui/notices";
import { animates, moment, rolls, skip } from "./animation";
import { arrange, failure, isBusy, table, undo } from "./game";
import { GameBoard } from "./GameBoard";
import { NewGame } from "./NewGame";
import { Account, DieFace, Rules, useFocusKept } from "./parts";
import { inspected, order } from "./pointing";
import { MovePreview, Prompt } from "./Prompt";
import { botSeats, ProfileCard, Roster, Status } from "./Status";

const ASKING: [string, string][] = [
  ["all", "Every question"],
  ["some", "Those that matter"],
  ["few", "As few as can be"],
];

const rulebook = signal<string[] | null>(null);
const showsSettings = signal(false);
/** The side that has said that nobody else is looking. */
const alone = signal<string | null>(null);

effect(() => {
  const prompt = table.value?.prompt;
  if (!prompt?.is_private || prompt.side !== alone.peek()) alone.value = null;
});

function Settings({ view }: { view: Table }) {
  return (
    <Dialog title="This game" onClose={() => (showsSettings.value = false)}>
      <p>
        It is saved as you go, in {view.path}. That is an ordinary log, for <code>ssz play --resume</code> and{" "}
        <code>ssz replay</code>.
      </p>
      <Choice
        label="Put to me"
        value={view.asking}
        options={ASKING}
        onChange={(level) => void arrange(botSeats(view), level)}
      />
      <Tick
        label="Show moves and dice one by one"
        value={animates.value}
        onChange={(value) => (animates.value = value)}
      />
      {!isLocal && (
        <div class="row">
          <button onClick={() => void saveCopy(view.path).catch(complain)}>Download the log</button>
        </div>
      )}
    </Dialog>
  );
}

function Bar({ view }: { view: Table }) {
  const readRules = () =>
    working(
      "Finding the rules",
      async () => (rulebook.value = await lanes.table.call("playing.rules", { path: view.path })),
    );
  return (
    <header class="row">
      <h2>
        {view.title}{" "}
        <span id="turn" class="faint">
          {view.turn ? `Turn ${view.turn}` : "Set-up"}
        </span>
      </h2>
      <button class="quiet push" disabled={!view.can_undo} aria-label="Undo my last choice" onClick={() => void undo()}>
        Undo
      </button>
      <button class="quiet" onClick={() => void readRules()}>
        Rules
      </button>
      <button class="quiet" onClick={() => (showsSettings.value = true)}>
        Options
      </button>
      <button class="quiet" onClick={() => (gamePath.value = null)}>
        Leave
      </button>
    </header>
  );
}

function Ending({ view }: { view: Table }) {
  const watch = () => showReplay(() => lanes.reports.call("reports.replay_log", { path: view.path }));
  return (
    <>
      <h2 id="outcome" aria-live="polite">
        {view.verdict}
      </h2>
      <div class="row">
        {isCampaignGame(view.path) && (
          <button class="primary" onClick={() => void finishGame()}>
            Go on with the campaign
          </button>
        )}
        <button onClick={() => void watch()}>Watch it again</button>
        {!isCampaignGame(view.path) && <button onClick={() => (gamePath.value = null)}>Another game</button>}
      </div>
    </>
  );
}

function Asking({ view }: { view: Table }) {
  const now = moment.value;
  const box = useFocusKept(now ? "moving" : (order.value ?? view));
  return (
    <div
      ref={box}
      id="prompt"
      class="prompt"
      data-step={view.step}
      data-sort={now ? "moving" : (view.prompt?.sort ?? "over")}
      aria-busy={isBusy.value}
    >
      {now ? (
        <div key="moving" class="row">
          <p class="grow">{now.words}</p>
          <button onClick={skip}>Skip</button>
        </div>
      ) : (
        <div key={`${view.step} ${view.notice}`}>
          {view.prompt && <Prompt view={view} prompt={view.prompt} />}
          {view.verdict && <Ending view={view} />}
          {view.problem && <Failed failure={new Failure(view.problem.message, view.problem.faults)} />}
          {view.notice && (
            <p class="card warning" role="status">
              {view.notice}
            </p>
          )}
        </div>
      )}
    </div>
  );
}

function Curtain({ side }: { side: string }) {
  const box = useFocusKept(side);
  return (
    <div ref={box} class="empty curtain">
      <h2>For {side} only</h2>
      <p>Everyone else should look away until this choice is made.</p>
      <button class="primary" onClick={() => (alone.value = side)}>
        Nobody else is looking
      </button>
    </div>
  );
}

function Game({ view }: { view: Table }) {
  if (view.prompt?.is_private && alone.value !== view.prompt.side && !moment.value)
    return <Curtain side={view.prompt.side} />;
  const account = moment.value ? view.account.slice(0, -moment.value.left) : view.account;
  return (
    <div class={view.board ? "game" : "game no-board"}>
      <Bar view={view} />
      <div class="ground">
        {view.board ? (
          <GameBoard view={view} board={view.board} />
        ) : (
          view.sheets.map((sheet) => <ProfileCard key={sheet.title} profile={sheet} isOpen />)
        )}
        <MovePreview />
      </div>
      <Status view={view} />
      <div class="hand">
        <Failed failure={failure.value} />
        <Asking view={view} />
        {rolls.value.map((roll) => (
          <div key={roll} class="roll">
            <div class="dice">
              {roll.dice.map((shown, index) => (
                <DieFace key={index} shown={shown} />
              ))}
            </div>
            <p class="faint">{roll.text}</p>
          </div>
        ))}
        {view.board && inspected.value && <ProfileCard profile={inspected.value} />}
        {view.turn === 0 &&
          view.intro.map((words) => (
            <p key={words} class="story">
              {words}
            </p>
          ))}
        <Roster view={view} />
      </div>
      <Account lines={account} />
      {showsSettings.value && <Settings view={view} />}
      {rulebook.value && (
        <Dialog title="The rules" onClose={() => (rulebook.value = null)}>
          <Rules lines={rulebook.value} />
        </Dialog>
      )}
    </div>
  );
}

export function PlayPanel() {
  if (gamePath.value === null) return <NewGame />;
  if (table.value) return <Game view={table.value} />;
  return (
    <div class="page narrow">
      {failure.value ? <Failed failure={failure.value} /> : <p class="faint">Taking the game up…</p>}
      <div class="row">
        <button onClick={() => (gamePath.value = null)}>Leave this game</button>
      </div>
    </div>
  );
}
