import { undo } from "@codemirror/commands";
import { checked } from "../editor/checking";
import { view } from "../editor/editor";
import { Params } from "../panels/Params";
import type { Feature, MapView, Point } from "../python/methods";
import { remembered } from "../settings";
import { NumberField, TextField, Tick } from "../ui/fields";
import { remove, rename, reshape, resizeTable, selected, SORTS, tool, TOOLS, type Tool } from "./editing";
import { addAt, featuresOf, isComputed, MapEditor } from "./MapEditor";
import { length, measured, sight } from "./Measure";

const showsSetUp = remembered("set-up", true);

function choose(name: Tool, map: MapView, byKeyboard: boolean) {
  const middle: Point = [Math.floor(map.width / 2), Math.floor(map.height / 2)];
  tool.value = name;
  measured.value = byKeyboard ? [middle, middle] : null;
  if (!byKeyboard) return;
  document.getElementById("map")?.focus();
  if (name in SORTS) void addAt(name, map, middle);
}

function Figures({ feature }: { feature: Feature }) {
  const [[x, y] = [0, 0]] = feature.points;
  const end = feature.points.at(-1) ?? [x, y];
  const shift = (across: number, down: number) =>
    void reshape({ ...feature, points: feature.points.map((point) => [point[0] + across, point[1] + down]) });
  const sizes = feature.form === "circle" ? ["Radius"] : ["Width", "Depth"];
  return (
    <>
      {feature.sort !== "start" && (
        <TextField label="Name" value={feature.name} onChange={(name) => void rename(feature.line, name)} />
      )}
      <NumberField label="Across" value={x} min={0} onChange={(value) => shift(value - x, 0)} />
      <NumberField label="Down" value={y} min={0} onChange={(value) => shift(0, value - y)} />
      {feature.form === "line" &&
        ["To, across", "To, down"].map((label, axis) => (
          <NumberField
            key={label}
            label={label}
            value={end[axis] ?? 0}
            min={0}
            onChange={(value) =>
              void reshape({ ...feature, points: feature.points.with(-1, end.with(axis, value) as Point) })
            }
          />
        ))}
      {feature.size.map((side, index) => (
        <NumberField
          key={index}
          label={sizes[index] ?? ""}
          value={side}
          min={0.1}
          onChange={(value) => void reshape({ ...feature, size: feature.size.with(index, value) })}
        />
      ))}
      {feature.height !== null && (
        <NumberField
          label={feature.sort === "pit" ? "Drop" : "Height"}
          value={feature.height}
          min={0}
          onChange={(height) => void reshape({ ...feature, height })}
        />
      )}
      <button onClick={() => void remove(feature.line)}>Delete</button>
    </>
  );
}

function Inspector({ map }: { map: MapView }) {
  const feature = featuresOf(map).find((one) => one.line === selected.value);
  if (tool.value === "ruler")
    return <p>{measured.value ? length(measured.value) : "Drag from one point to another."}</p>;
  if (tool.value === "sight") {
    return (
      <p>
        <b>{sight.value?.words ?? "Drag from a model's place to its target's."}</b>{" "}
        <span class="faint">
          Grey squares are out of sight, and amber ones have Cover. Random terrain is not counted.
        </span>
      </p>
    );
  }
  if (tool.value !== "select") return <p>Drag on the table to draw it, or click to place one.</p>;
  if (feature && isComputed(feature))
    return <p>The set-up moves {feature.title} to a place that it works out, so it cannot be dragged.</p>;
  if (feature) return <Figures key={feature.line} feature={feature} />;
  return (
    <>
      <NumberField
        label="Table width"
        value={map.width}
        min={1}
        onChange={(width) => void resizeTable([width, map.height])}
      />
      <NumberField
        label="Table depth"
        value={map.height}
        min={1}
        onChange={(height) => void resizeTable([map.width, height])}
      />
      <Tick
        label="Show one set-up, in pale"
        value={showsSetUp.value}
        onChange={(value) => (showsSetUp.value = value)}
      />
    </>
  );
}

export function MapPanel() {
  const map = checked.value?.map;
  if (!map)
    return (
      <p class="empty">{checked.value ? "This file has no room in it, so it has no map." : "The map is on its way."}</p>
    );
  return (
    <div class="map-panel">
      <div class="row">
        <div class="segments" role="toolbar" aria-label="Map tools">
          {Object.entries(TOOLS).map(([name, words]) => (
            <button
              key={name}
              aria-pressed={tool.value === name}
              onClick={(event) => choose(name as Tool, map, event.detail === 0)}
            >
              {words}
            </button>
          ))}
        </div>
        <button class="quiet push" aria-label="Undo the last change" onClick={() => undo(view)}>
          Undo
        </button>
      </div>
      <MapEditor map={map} showsSetUp={showsSetUp.value} />
      <div class="row inspector" aria-live="polite">
        <Inspector map={map} />
      </div>
      <Params />
    </div>
  );
}
