// The map that can be drawn on, by pointer or by keyboard.
import { useSignal } from "@preact/signals";
import type { TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { isChecked } from "../editor/checking";
import { isStale, setUp } from "../playtest";
import type { Feature, MapView, Point } from "../python/methods";
import { ARROWS, Board, Caption, Drawing, TokenParts, marked, pathThrough, pointOf } from "./Board";
import { add, pending, remove, reshape, select, selected, tool, SORTS } from "./editing";
import { areaOf, handlesOf, inches, moved, resized, snapped, stretched } from "./geometry";
import { Measure, measured } from "./Measure";

type Pointing = TargetedPointerEvent<SVGSVGElement>;

interface Drag {
  from: Point;
  to: Point;
  step: number;
  feature?: Feature;
  handle: number | null;
}

const FINE_STEP = 0.25;
const NEW_SIDE = 4; // Inches, of something that is placed with a click.

export const isComputed = (feature: Feature) => !isStale.value && (setUp.value?.moved.includes(feature.line) ?? false);
export const featuresOf = (map: MapView) =>
  map.features.map((one) => (one.line === pending.value?.line ? pending.value : one));

function Outline({ feature, unit }: { feature: Feature; unit: number }) {
  const [[x, y] = [0, 0]] = feature.points;
  const [width = 0, depth = 0] = feature.size;
  if (feature.form === "box") return <rect x={x} y={y} width={width} height={depth} />;
  if (feature.form === "polygon") return <polygon points={pathThrough(feature.points)} />;
  if (feature.form === "line")
    return <polyline points={pathThrough(feature.points)} style={{ "--thick": Math.max(width, unit) }} />;
  return <circle cx={x} cy={y} r={Math.max(width, unit * 0.8)} />;
}

function placeOf({ points: [[x, y] = [0, 0]], size, form }: Feature) {
  return `(${inches(x)}, ${inches(y)})${form === "box" || form === "circle" ? ` ${size.map(inches).join(" × ")}` : ""}`;
}

/** Where one game's set-up puts things. A script works those places out, so they cannot be dragged. */
function SetUp() {
  const sample = setUp.value;
  return (
    sample && (
      <g class="set-up">
        {sample.svg && <Drawing svg={sample.svg} class="drawn" />}
        {sample.models.map(
          (model, index) =>
            model.at && (
              <g
                key={index}
                class="model"
                style={{ "--colour": model.colour }}
                transform={`translate(${model.at[0]} ${model.at[1]})`}
              >
                <TokenParts model={model} badge={model.badge} />
              </g>
            ),
        )}
      </g>
    )
  );
}

export function addAt(sort: string, map: MapView, [x, y]: Point) {
  if (sort === "marker") return add(sort, [x, y], [x, y]);
  const [across, down] = [Math.min(NEW_SIDE, map.width), sort === "wall" ? 0 : Math.min(NEW_SIDE, map.height)];
  const [left, top] = [Math.min(x, map.width - across), Math.min(y, map.height - down)];
  return add(sort, [left, top], [left + across, top + down]);
}

export function MapEditor({ map, showsSetUp }: { map: MapView; showsSetUp: boolean }) {
  const drag = useSignal<Drag | null>(null);
  const unit = Math.max(map.width, map.height) / 40;
  const gridOf = (step: number) => ({ width: map.width, height: map.height, step });
  const isMeasuring = tool.value === "ruler" || tool.value === "sight";
  const features = featuresOf(map);
  // After an edit that adds or deletes lines, the features' lines are wrong until the next check.
  const editable = (line: number | null) =>
    features.find((one) => one.line === line && !isComputed(one) && (isChecked.value || pending.value));

  function dragged({ feature, handle, from, to, step }: Drag): Feature | undefined {
    if (!feature) return undefined;
    if (handle !== null) return resized(feature, handle, to, gridOf(step));
    return moved(feature, [to[0] - from[0], to[1] - from[1]], gridOf(step));
  }

  const endsOf = ({ from, to, step }: Drag): [Point, Point] => [snapped(from, gridOf(step)), snapped(to, gridOf(step))];

  function press(event: Pointing) {
    if (event.button !== 0 || !event.isPrimary) return;
    const [at, line] = [pointOf(event), tool.value === "select" ? marked(event, "data-line") : null];
    if (tool.value === "select") select(line);
    event.currentTarget.setPointerCapture(event.pointerId);
    const handle = marked(event, "data-handle");
    drag.value = { from: at, to: at, step: isMeasuring ? 0.5 : 1, feature: editable(line), handle };
    if (isMeasuring) measured.value = endsOf(drag.value);
  }

  function move(event: Pointing) {
    if (!drag.value) return;
    drag.value = { ...drag.value, to: pointOf(event), step: event.altKey ? FINE_STEP : isMeasuring ? 0.5 : 1 };
    if (isMeasuring && String(measured.value) !== String(endsOf(drag.value))) measured.value = endsOf(drag.value);
  }

  function release() {
    const ended = drag.value;
    drag.value = null;
    if (!ended) return;
    const [feature, [start, end]] = [dragged(ended), endsOf(ended)];
    if (feature && ended.from !== ended.to && JSON.stringify(feature) !== JSON.stringify(ended.feature))
      void reshape(feature);
    if (tool.value in SORTS)
      void (String(start) === String(end) ? addAt(tool.value, map, start) : add(tool.value, start, end));
  }

  function key(event: TargetedKeyboardEvent<SVGSVGElement>) {
    const [way, feature, grid] = [ARROWS[event.key], editable(selected.value), gridOf(1)];
    if (event.key === "Escape") {
      drag.value = null;
      tool.value = "select";
    } else if (way && isMeasuring) {
      const ends = measured.value ?? [
        [0, 0],
        [0, 0],
      ];
      const index = event.shiftKey ? 0 : 1;
      ends[index] = snapped([ends[index][0] + way[0], ends[index][1] + way[1]], gridOf(0.5));
      measured.value = [...ends];
    } else if (way && feature) void reshape(event.shiftKey ? stretched(feature, way, grid) : moved(feature, way, grid));
    else if (feature && (event.key === "Delete" || event.key === "Backspace")) {
      event.currentTarget.focus();
      void remove(feature.line);
    } else return;
    event.preventDefault();
  }

  const moving = drag.value && dragged(drag.value);
  const shown = features.map((one) => (one.line === moving?.line ? moving : one));
  const chosen = tool.value === "select" ? shown.find((one) => one.line === selected.value) : undefined;
  const drawn = drag.value && tool.value in SORTS ? endsOf(drag.value) : null;
  return (
    <Board
      svg={map.svg}
      id="map"
      class={`tool-${tool.value}`}
      aria-label="The map. Tab chooses a feature. The arrow keys move it, or with Shift resize it."
      tabindex={0}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={() => (drag.value = null)}
      onKeyDown={key}
    >
      {showsSetUp && tool.value !== "sight" && <SetUp />}
      {/* The smallest go on top, where they can still be picked. */}
      {features
        .toSorted((one, other) => areaOf(other) - areaOf(one))
        .map(({ line }) =>
          shown
            .filter((one) => one.line === line)
            .map((feature) => (
              <g
                key={line}
                class={`feature${feature === chosen ? " chosen" : ""}${isComputed(feature) ? " computed" : ""}`}
                data-line={line}
                role="button"
                tabindex={tool.value === "select" ? 0 : -1}
                aria-label={`${feature.title}, ${feature.sort} at ${placeOf(feature)}`}
                onFocusIn={() => select(line)}
              >
                <Outline feature={feature} unit={unit} />
              </g>
            )),
        )}
      {chosen && !isComputed(chosen) && (
        <g class="handles" data-line={chosen.line}>
          {handlesOf(chosen).map(([x, y], index) => (
            <g key={index}>
              <circle class="ring" cx={x} cy={y} r={unit * 0.36} />
              <circle data-handle={index} cx={x} cy={y} r={unit * 0.3} />
            </g>
          ))}
        </g>
      )}
      {moving && (
        <Caption at={moving.points[0] ?? [0, 0]} unit={unit}>
          {placeOf(moving)}
        </Caption>
      )}
      {drawn && <Sketch ends={drawn} unit={unit} />}
      <Measure unit={unit} />
    </Board>
  );
}

function Sketch({ ends, unit }: { ends: [Point, Point]; unit: number }) {
  const [[x, y], [toX, toY]] = ends;
  const corners: Point[] = [
    [x, y],
    [toX, y],
    [toX, toY],
    [x, toY],
    [x, y],
  ];
  return (
    <g class="measure">
      {tool.value === "marker" ? (
        <circle cx={toX} cy={toY} r={unit / 2} />
      ) : (
        <polyline points={pathThrough(tool.value === "wall" ? ends : corners)} />
      )}
      <Caption at={ends[1]} unit={unit}>
        ({inches(toX)}, {inches(toY)})
      </Caption>
    </g>
  );
}
