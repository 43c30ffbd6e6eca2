// The steps of the guided first room.
import { changeText, text } from "../editor/editor";
import { path } from "../files/open_file";
import { create } from "../files/store";
import { tab } from "../navigation";
import { remembered, settings } from "../settings";

const { steps, file, script } = settings.guide;
const place = remembered<{ path: string; step: number } | null>("guide", null);

function goToStep(room: string, step: number) {
  place.value = steps[step] ? { path: room, step } : null;
  tab.value = steps[step]?.tab ?? tab.value;
}

/** Gives the new file, beside which the guide will show. */
export async function createFirstRoom() {
  const room = await create(file, script);
  goToStep(room, 0);
  return room;
}

export function Guide() {
  const now = place.value;
  const step = now?.path === path.value ? steps[now.step] : undefined;
  if (!now || !step) return null;
  const canDo = step.old !== "" && text.value.includes(step.old) && !text.value.includes(step.new);
  return (
    <aside class="guide" aria-label="Guide" aria-live="polite">
      <h2>
        <span class="faint">
          {now.step + 1} of {steps.length}
        </span>{" "}
        {step.title}
      </h2>
      <p>{step.text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</p>
      <div class="row">
        <button class="primary" onClick={() => goToStep(now.path, now.step + 1)}>
          {now.step + 1 < steps.length ? "Next" : "Finish"}
        </button>
        {canDo && <button onClick={() => changeText(text.value.replace(step.old, step.new))}>Do it for me</button>}
        {now.step > 0 && (
          <button class="quiet" onClick={() => goToStep(now.path, now.step - 1)}>
            Back
          </button>
        )}
        <button class="quiet push" onClick={() => (place.value = null)}>
          Close the guide
        </button>
      </div>
    </aside>
  );
}
