import { signal } from "@preact/signals";
import { isPlayable, rewrite, room } from "../editor/checking";
import { path } from "../files/open_file";
import { crews, giveWayTo, seed } from "../playtest";
import { Cancelled, lanes, type Failure, type Progress } from "../python/lanes";
import type { Edit } from "../python/methods";
import { isLocal, remembered } from "../settings";
import { Failed } from "../ui/Faults";
import { Choice, NumberField } from "../ui/fields";
import { Frame } from "../ui/Frame";
import { asFailure, notify } from "../ui/notices";
import { watch } from "./ReplayPanel";

const EFFORTS: [string, string][] = [["quick", "Quick"], ["usual", "Usual"], ["thorough", "Thorough"]];

const effort = remembered("effort", isLocal ? "usual" : "quick");
const target = remembered("target", 60);
const progress = signal<Progress | null>(null);
const rating = signal<{ html: string; edits: Edit[] } | null>(null);
const failure = signal<Failure | null>(null);

giveWayTo("rating", () => progress.value !== null);
room.subscribe(() => {
  lanes.rating.stop();
  rating.value = failure.value = null;
});

async function rate() {
  if (!room.value) return;
  progress.value = { doing: "Starting", done: 0, total: 1 };
  rating.value = failure.value = null;
  try {
    const call = { ...room.value, crews: crews.value, seed: seed.value, effort: effort.value, target: target.value / 100 };
    rating.value = await lanes.rating.call("reports.rate", call, (now) => (progress.value = now));
  } catch (problem) {
    if (!(problem instanceof Cancelled)) failure.value = asFailure(problem);
  } finally {
    progress.value = null;
  }
}

/** Each edit was found for the script without the others, so only one is offered. */
async function apply(edit: Edit) {
  if (!(await rewrite("editing.apply_edit", { edit })) || !rating.value) return;
  rating.value = { ...rating.value, edits: [] };
  notify("The script is changed. This rating is of the room as it was.");
}

/** The report names a command for each game that is worth watching. */
function addButtons(page: Document) {
  for (const line of page.querySelectorAll<HTMLElement>(".watch")) {
    const { seed: own = "", bot, rivalBot } = line.dataset;
    const button = Object.assign(page.createElement("button"), { textContent: "Watch such a game" });
    button.onclick = () => void watch(own, bot, rivalBot || null);
    line.replaceChildren(button);
  }
}

export function RatingPanel() {
  const now = progress.value;
  return (
    <>
      <div class="page fit">
        <div class="row">
          {now ? (
            <button onClick={() => lanes.rating.stop()}>Stop</button>
          ) : (
            <button class="primary" disabled={!isPlayable.value} onClick={() => void rate()}>Rate this room</button>
          )}
          <span class="push" />
          <NumberField label="Win rate wanted, %" value={target.value} min={0} max={100} onChange={(value) => (target.value = value)} />
          <Choice label="Effort" value={effort.value} options={EFFORTS} onChange={(value) => (effort.value = value)} />
        </div>
        {now && <label class="progress">{now.doing}…<progress value={now.done} max={now.total} /></label>}
        {!now && !rating.value && <p class="faint">A rating says whether the room can be won, how hard it is, why, and what to change.</p>}
        <Failed failure={failure.value} />
        {rating.value?.edits.map((edit) => (
          <div key={edit.title} class="card row">
            <p><b>{edit.title}</b><br /><span class="faint">{edit.confirmed}</span></p>
            <button class="push" disabled={path.value !== room.value?.path} onClick={() => void apply(edit)}>Apply</button>
          </div>
        ))}
      </div>
      {rating.value && <Frame title="Rating" html={rating.value.html} prepare={addButtons} />}
    </>
  );
}
