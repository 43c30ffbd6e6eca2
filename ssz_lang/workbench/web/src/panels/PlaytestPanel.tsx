import { signal } from "@preact/signals";
import { path, requireSaved, revision } from "../files/open_file";
import { failure, games, isStale, playtest, seed } from "../playtest";
import { lanes } from "../python/lanes";
import type { Playtest, Tested } from "../python/methods";
import { Failed, FaultList } from "../ui/Faults";
import { Choice, NumberField } from "../ui/fields";
import { working } from "../ui/notices";
import { Words } from "../ui/Words";
import { Params } from "./Params";
import { watch } from "./ReplayPanel";

const tested = signal<Tested | null>(null);
revision.subscribe(() => (tested.value = null));

async function runTests() {
  await requireSaved();
  tested.value = await lanes.reports.call("reports.tests", { path: path.value ?? "" });
}

function Tests({ report }: { report: Tested }) {
  return (
    <div class={`card ${report.failures.length ? "bad" : "good"}`} role="status">
      <p>
        <b>{report.words}</b>
      </p>
      {report.failures.map(({ test, fault, account }, index) => (
        <div key={index}>
          <h4>{test}</h4>
          <FaultList faults={[fault]} />
          {account.length > 0 && (
            <details>
              <summary>What happened</summary>
              <pre>{account.join("\n")}</pre>
            </details>
          )}
        </div>
      ))}
    </div>
  );
}

function Figures({ figures }: { figures: Playtest }) {
  return (
    <div class={isStale.value ? "stale" : ""}>
      {figures.doubts.map((doubt) => (
        <p key={doubt} class="card warning">
          {doubt}
        </p>
      ))}
      <h3>How games ended</h3>
      <table>
        {figures.endings.map((ending) => (
          <tr key={ending.seed} class={ending.outcome}>
            <td class="number">{ending.share}</td>
            <td>
              <Words text={ending.words} />
            </td>
            <td class="number">
              <button onClick={() => void watch(ending.seed)}>Watch one</button>
            </td>
          </tr>
        ))}
      </table>
      {figures.harm.length > 0 && (
        <table>
          <tr>
            <th>What hurt the crew, in a game</th>
            <th class="number">Damage</th>
            <th class="number">Out of Action</th>
          </tr>
          {figures.harm.map(({ source, damage, casualties }) => (
            <tr key={source}>
              <td>{source}</td>
              <td class="number">{damage.toFixed(1)}</td>
              <td class="number">{casualties.toFixed(2)}</td>
            </tr>
          ))}
        </table>
      )}
      {figures.tasks.length > 0 && (
        <table>
          <tr>
            <th>Games in which a task was</th>
            <th class="number">Tried</th>
            <th class="number">Finished</th>
          </tr>
          {figures.tasks.map(({ title, tried, finished }) => (
            <tr key={title}>
              <td>{title}</td>
              <td class="number">{tried}</td>
              <td class="number">{finished}</td>
            </tr>
          ))}
        </table>
      )}
      <p class="faint">
        {figures.played}. {figures.notes.join(" ")}
      </p>
    </div>
  );
}

export function PlaytestPanel() {
  const lost = playtest.value?.endings.find((ending) => ending.outcome !== "win");
  const counts = [...new Set([50, 200, 1000, 5000, games.value])].map((count): [string, string] => [
    String(count),
    count.toLocaleString("en"),
  ]);
  return (
    <div class="page">
      <div class="row">
        <button class="primary" disabled={!lost} onClick={() => lost && void watch(lost.seed)}>
          Watch a lost game
        </button>
        <button onClick={() => void working("Running the tests", runTests)}>Run the tests</button>
        <span class="push" />
        <Choice
          label="Games"
          value={String(games.value)}
          options={counts}
          onChange={(count) => (games.value = Number(count))}
        />
        <NumberField
          label="Seed"
          value={seed.value}
          min={0}
          max={1e15}
          step={1}
          onChange={(value) => (seed.value = value)}
        />
      </div>
      {tested.value && <Tests report={tested.value} />}
      <Params />
      <Failed failure={failure.value} />
      {playtest.value && <Figures figures={playtest.value} />}
    </div>
  );
}
