import { computed, signal } from "@preact/signals";
import { isPlayable, rewrite, room } from "../editor/checking";
import { text } from "../editor/editor";
import { path } from "../files/open_file";
import { crews, giveWayTo, roomKey, seed } from "../playtest";
import { Cancelled, lanes, type Failure, type Progress } from "../python/lanes";
import type { Edit } from "../python/methods";
import { isLocal, remembered } from "../settings";
import { Failed } from "../ui/Faults";
import { Choice, NumberField } from "../ui/fields";
import { Frame } from "../ui/Frame";
import { asFailure } from "../ui/notices";
import { watch } from "./ReplayPanel";

const EFFORTS: [string, string][] = [
  ["quick", "Quick"],
  ["usual", "Usual"],
  ["thorough", "Thorough"],
];
const BUTTONS =
  "button { padding: .3rem .7rem; border: 1px solid var(--rule); border-radius: .4rem; background: var(--wash); font: inherit; cursor: pointer; }";

const effort = remembered("effort", isLocal ? "usual" : "quick");
const target = remembered("target", 60);
const progress = signal<Progress | null>(null);
/** Each room's latest, with the text and the crews that it is of. */
const ratings = signal<Record<string, { html: string; edits: Edit[]; madeFor: string } | null>>({});
const rating = computed(() => ratings.value[roomKey.value] ?? null);
const subject = computed(() => JSON.stringify([text.value, crews.value]));
const failure = signal<Failure | null>(null);

giveWayTo("rating", () => progress.value !== null);
room.subscribe(() => {
  lanes.rating.stop();
  failure.value = null;
});

function keep(key: string, found: typeof rating.value) {
  ratings.value = { ...ratings.value, [key]: found };
}

async function rate() {
  if (!room.value) return;
  progress.value = { doing: "Starting", done: 0, total: 1 };
  const [key, madeFor] = [roomKey.value, path.value === room.value.path ? subject.value : ""];
  failure.value = null;
  try {
    const call = {
      ...room.value,
      crews: crews.value,
      seed: seed.value,
      effort: effort.value,
      target: target.value / 100,
    };
    keep(key, { ...(await lanes.rating.call("reports.rate", call, (now) => (progress.value = now))), madeFor });
  } catch (problem) {
    if (!(problem instanceof Cancelled)) failure.value = asFailure(problem);
  } finally {
    progress.value = null;
  }
}

/** Each edit was found for the script without the others, so only one is offered. */
async function apply(edit: Edit) {
  if ((await rewrite("editing.apply_edit", { edit })) && rating.value)
    keep(roomKey.value, { ...rating.value, edits: [] });
}

/** The report names a command for each game that is worth watching. */
function addButtons(page: Document) {
  page.head.append(Object.assign(page.createElement("style"), { textContent: BUTTONS }));
  for (const line of page.querySelectorAll<HTMLElement>(".watch")) {
    const { seed: own = "", bot, rivalBot } = line.dataset;
    const button = Object.assign(page.createElement("button"), { textContent: "Watch such a game" });
    button.onclick = () => void watch(own, bot, rivalBot || null);
    line.replaceChildren(button);
  }
}

export function RatingPanel() {
  const now = progress.value;
  const isOutdated = path.value === room.value?.path && rating.value?.madeFor && rating.value.madeFor !== subject.value;
  return (
    <>
      <div class="page fit">
        <div class="row">
          {now ? (
            <button onClick={() => lanes.rating.stop()}>Stop</button>
          ) : (
            <button class="primary" disabled={!isPlayable.value} onClick={() => void rate()}>
              Rate this room
            </button>
          )}
          <span class="push" />
          <NumberField
            label="Win rate wanted, %"
            value={target.value}
            min={0}
            max={100}
            onChange={(value) => (target.value = value)}
          />
          <Choice label="Effort" value={effort.value} options={EFFORTS} onChange={(value) => (effort.value = value)} />
        </div>
        {now && (
          <label class="progress">
            {now.doing}…<progress value={now.done} max={now.total} />
          </label>
        )}
        {!now && !rating.value && (
          <p class="faint">A rating says whether the room can be won, how hard it is, why, and what to change.</p>
        )}
        {isOutdated && (
          <p class="card warning" role="status">
            The script or the crew has changed since this rating.
          </p>
        )}
        <Failed failure={failure.value} />
        {rating.value?.edits.map((edit) => (
          <div key={edit.title} class="card row">
            <p>
              <b>{edit.title}</b>
              <br />
              <span class="faint">{edit.confirmed}</span>
            </p>
            <button class="push" disabled={path.value !== room.value?.path} onClick={() => void apply(edit)}>
              Apply
            </button>
          </div>
        ))}
      </div>
      {rating.value && <Frame title="Rating" html={rating.value.html} prepare={addButtons} />}
    </>
  );
}
