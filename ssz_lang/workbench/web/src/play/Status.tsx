// How the game stands: the goal, the timers, the tasks, the hazards and the models.
import type { Profile, Table } from "../python/player_methods";
import { Tick } from "../ui/fields";
import { moment } from "./animation";
import { arrange } from "./game";
import { Rules, Stats } from "./parts";
import { select, selected } from "./pointing";

const FEW_LINES = 3; // Of a timer's rule, beyond which it is folded away.

export function Status({ view }: { view: Table }) {
  return (
    <section class="status" aria-label="How the game stands" tabIndex={0}>
      <div>
        <h3>Goal</h3>
        <Rules lines={view.goals} />
      </div>
      {view.timers.length + view.tasks.length + view.tallies.length > 0 && (
        <div>
          {view.tallies.length > 0 && (
            <>
              <h3>Counters</h3>
              <p>{view.tallies.join(" · ")}</p>
            </>
          )}
          {view.timers.length > 0 && <h3>Timers</h3>}
          {view.timers.map(({ when, rules }, index) => (
            <details key={index} open={rules.length <= FEW_LINES}>
              <summary>
                <b class="chip">{when}</b>
              </summary>
              <Rules lines={rules} />
            </details>
          ))}
          {view.tasks.length > 0 && <h3>Tasks</h3>}
          {view.tasks.map(({ words, progress }, index) => (
            <p key={index}>
              {words}
              {progress > 0 && <b class="chip">{progress} done</b>}
            </p>
          ))}
        </div>
      )}
      {view.hazards.length > 0 && (
        <div>
          <h3>In force</h3>
          {view.hazards.map(({ title, rules }, index) => (
            <details key={index} open={view.hazards.length === 1}>
              <summary>{title}</summary>
              <Rules lines={rules} />
            </details>
          ))}
        </div>
      )}
    </section>
  );
}

export function ProfileCard({ profile, isOpen = false }: { profile: Profile; isOpen?: boolean }) {
  return (
    <section class="profile card" aria-label={profile.title}>
      <b>{profile.title}</b>
      <Stats figures={profile.figures} />
      {profile.counters.length > 0 && <p>{profile.counters.join(" · ")}</p>}
      {profile.rules.length > 0 && (
        <details open={isOpen}>
          <summary>Gear and rules</summary>
          <Rules lines={profile.rules} />
        </details>
      )}
    </section>
  );
}

export const botSeats = (view: Table) =>
  view.sides.flatMap(({ seat, is_bots }) => (seat !== null && is_bots ? [seat] : []));

export function Roster({ view }: { view: Table }) {
  const models = moment.value?.models ?? view.models;
  const hasSeats = view.sides.filter(({ seat }) => seat !== null).length > 1;
  const handOver = (seat: number, isBots: boolean) =>
    arrange([...botSeats(view).filter((one) => one !== seat), ...(isBots ? [seat] : [])], view.asking);
  return (
    <section class="roster" aria-label="Models">
      {view.sides.map(({ index, title, colour, score, hidden, seat, is_bots }) => (
        <div key={index} style={{ "--colour": colour }}>
          <div class="row">
            <b>
              {title}
              {score !== null && `: ${score}`}
            </b>
            {hasSeats && seat !== null && (
              <Tick label="Bot" value={is_bots} onChange={(value) => void handOver(seat, value)} />
            )}
          </div>
          {models
            .filter((model) => model.side === index && model.in_play)
            .map((model) => (
              <button
                key={model.id}
                class={model.ready ? "quiet" : "quiet faint"}
                aria-current={model.id === selected.value}
                title={model.notes.join(", ")}
                onClick={() => select(model.id)}
              >
                {model.title}{" "}
                <b>
                  {model.health}/{model.most}
                </b>
                {model.notes.length > 0 && <i> {model.notes.join(", ")}</i>}
              </button>
            ))}
          {hidden > 0 && <span class="faint"> {hidden} Hidden</span>}
        </div>
      ))}
    </section>
  );
}
