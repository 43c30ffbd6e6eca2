// The ruler, and lines of sight.
import { signal } from "@preact/signals";
import { checked } from "../editor/checking";
import { lanes } from "../python/lanes";
import type { Point, Sight } from "../python/methods";
import { complain } from "../ui/notices";
import { coalesced } from "../ui/timing";
import { Caption, pathThrough } from "./Board";
import { tool } from "./editing";

export const measured = signal<[Point, Point] | null>(null);
export const sight = signal<Sight | null>(null);

const look = coalesced(async () => {
  const [ends, now] = [measured.value, checked.value];
  if (!ends || !now?.room || tool.value !== "sight") {
    sight.value = null;
    return;
  }
  const call = { path: now.path, text: now.text, room: now.room, start: ends[0], end: ends[1] };
  sight.value = await lanes.editor.call("drawing.sight_from", call);
});

for (const cause of [measured, checked, tool]) cause.subscribe(() => void look().catch(complain));

export function length([[x, y], [toX, toY]]: [Point, Point]) {
  return `${Math.hypot(toX - x, toY - y).toFixed(1)}″`;
}

function Shade({ seen, state }: { seen: Sight; state: string }) {
  const cells = seen.cells.filter((cell) => cell[2] === state);
  return (
    <path
      class={`shade ${state}`}
      d={cells.map(([x, y]) => `M${x} ${y}h${seen.step}v${seen.step}h${-seen.step}z`).join("")}
    />
  );
}

export function Measure({ unit }: { unit: number }) {
  const [ends, seen] = [measured.value, sight.value];
  if (!ends || (tool.value !== "ruler" && tool.value !== "sight")) return null;
  return (
    <g class={`measure ${seen?.state ?? ""}`}>
      {seen && ["hidden", "cover"].map((state) => <Shade key={state} seen={seen} state={state} />)}
      <polyline points={pathThrough(ends)} />
      {ends.map(([x, y], index) => (
        <circle key={index} cx={x} cy={y} r={tool.value === "sight" ? 0.5 : unit / 5} />
      ))}
      {tool.value === "ruler" && (
        <Caption at={ends[1]} unit={unit}>
          {length(ends)}
        </Caption>
      )}
    </g>
  );
}
