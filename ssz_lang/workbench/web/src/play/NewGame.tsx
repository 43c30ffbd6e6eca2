import { useSignal } from "@preact/signals";
import { CrewChoice, useKnownCrews } from "../crews/known";
import { checked, hasErrors, isChecked, room } from "../editor/checking";
import { path, requireSaved } from "../files/open_file";
import { folder, listFiles } from "../files/store";
import { gamePath } from "../navigation";
import { chooseCrews, crews, failure, seats } from "../playtest";
import { lanes } from "../python/lanes";
import { Failed } from "../ui/Faults";
import { Choice } from "../ui/fields";
import { working } from "../ui/notices";
import { showNew } from "./game";

const WHO: [string, string][] = [
  ["person", "A person"],
  ["bot", "The bot"],
];

function Seats() {
  const known = useKnownCrews();
  const bots = useSignal<number[]>([]);
  const seed = useSignal("");
  const now = room.value;
  if (!now || hasErrors.value) return <p class="faint">Open a room that has no errors, and it can be played here.</p>;
  if (failure.value)
    return (
      <>
        <Failed failure={failure.value} />
        {crews.value.length > 0 && <button onClick={() => chooseCrews([])}>Use the usual crews</button>}
      </>
    );
  if (!seats.value || !known) return <p class="faint">Getting the room ready…</p>;
  const {
    players: [fewest, most],
    usual_crew,
  } = seats.value;
  const seated = Array.from(
    { length: Math.max(fewest, crews.value.length) },
    (_, index) => crews.value[index] ?? usual_crew,
  );

  const start = () =>
    working("Setting the table", async () => {
      await requireSaved();
      const number = /^\d{1,15}$/.test(seed.value) ? Number(seed.value) : null;
      showNew(
        await lanes.table.call("playing.start", { ...now, crews: crews.value, bot_seats: bots.value, seed: number }),
      );
      await listFiles();
    });

  return (
    <>
      {seated.map((crew, index) => (
        <div key={index} class="row">
          <CrewChoice
            label={`Player ${index + 1}`}
            known={known}
            ruleset={known.ruleset}
            value={crew}
            onChange={(id) => chooseCrews(seated.with(index, id))}
          />
          {seated.length > 1 && (
            <Choice
              label={`Seat ${index + 1} is played by`}
              options={WHO}
              value={bots.value.includes(index + 1) ? "bot" : "person"}
              onChange={(who) =>
                (bots.value = [
                  ...bots.value.filter((seat) => seat !== index + 1),
                  ...(who === "bot" ? [index + 1] : []),
                ])
              }
            />
          )}
          {index >= fewest && (
            <button class="quiet" onClick={() => chooseCrews(seated.toSpliced(index, 1))}>
              Remove
            </button>
          )}
        </div>
      ))}
      <div class="row">
        <button class="primary" disabled={path.value !== null && !isChecked.value} onClick={() => void start()}>
          Start the game
        </button>
        {seated.length < most && <button onClick={() => chooseCrews([...seated, usual_crew])}>Add a player</button>}
        <label class="field push">
          <span>Seed</span>
          <input
            type="number"
            min={0}
            placeholder="Any"
            onInput={(event) => (seed.value = event.currentTarget.value)}
          />
        </label>
      </div>
    </>
  );
}

export function NewGame() {
  const logs = folder.value.files.filter((file) => /\.jsonl$/i.test(file));
  const title = checked.value?.rooms.find(({ name }) => name === room.value?.room)?.title;
  return (
    <div class="page narrow">
      <h2>Play {title ?? "a room"}</h2>
      <Seats />
      {logs.length > 0 && <h3>Saved games</h3>}
      <div class="options">
        {logs.map((log) => (
          <button key={log} onClick={() => (gamePath.value = log)}>
            {log}
          </button>
        ))}
      </div>
    </div>
  );
}
