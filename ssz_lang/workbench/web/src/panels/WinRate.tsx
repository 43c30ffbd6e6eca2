// The win rate, which stays in view while a room is being written.
import { checked, hasErrors, room } from "../editor/checking";
import { tab } from "../navigation";
import { failure, games, isStale, playtest } from "../playtest";

function waiting() {
  if (!checked.value) return "Getting ready to play…";
  if (hasErrors.value) return "Games go on once the script's errors are mended.";
  return room.value ? "Playing the first games…" : "This file has no room to play.";
}

export function WinRate() {
  const figures = playtest.value;
  if (failure.value && !hasErrors.value) {
    return (
      <div class="win-rate">
        <p class="bad">{failure.value.message}</p>
        <button class="push" onClick={() => (tab.value = "playtest")}>
          See why
        </button>
      </div>
    );
  }
  if (!figures)
    return (
      <div class="win-rate">
        <p class="faint">{waiting()}</p>
      </div>
    );
  const [low, high] = figures.interval;
  const state = isStale.value ? "stale" : figures.done ? "done" : "playing";
  return (
    <div
      id="win-rate"
      class="win-rate"
      data-state={state}
      data-games={figures.games}
      data-wins={figures.wins}
      aria-live={figures.done ? "polite" : "off"}
    >
      <p class="figure">
        <b>{figures.percent}</b> {figures.caption}
      </p>
      <div class="spread">
        <div class="gauge" aria-hidden>
          <span class="interval" style={{ left: `${100 * low}%`, width: `${100 * (high - low)}%` }} />
          <span class="mark" style={{ left: `${100 * figures.rate}%` }} />
        </div>
        <p>
          <span class="faint" title="The 95% interval">
            {hasErrors.value ? waiting() : figures.span}
          </span>
          {figures.doubts.length > 0 && (
            <button class="link warning" onClick={() => (tab.value = "playtest")}>
              Doubtful
            </button>
          )}
          {figures.change && <span class={`change ${figures.change.way}`}>{figures.change.words}</span>}
        </p>
      </div>
      <span class="played" style={{ width: `${state === "playing" ? (100 * figures.games) / games.value : 0}%` }} />
    </div>
  );
}
