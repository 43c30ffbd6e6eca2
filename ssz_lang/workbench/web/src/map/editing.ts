// What is chosen on the map, and the changes that are asked of Python.
import { effect, signal } from "@preact/signals";
import { checked, isChecked, rewrite } from "../editor/checking";
import { lightLine } from "../editor/editor";
import { path } from "../files/open_file";
import type { Feature, Point } from "../python/methods";

export const SORTS = { zone: "Zone", marker: "Marker", wall: "Wall", terrain: "Terrain", start: "Start" };
export const TOOLS = { select: "Select", ...SORTS, ruler: "Ruler", sight: "Sight" };
export type Tool = keyof typeof TOOLS;

export const tool = signal<Tool>("select");
export const selected = signal<number | null>(null); // A line of the script.
/** A feature as it will be once Python has caught up, so that it does not jump back meanwhile. */
export const pending = signal<Feature | null>(null);
const underWay = signal(0);

effect(() => {
  if (!underWay.value && isChecked.value) pending.value = null;
});
path.subscribe(() => (selected.value = null));

export function select(line: number | null) {
  selected.value = line;
  lightLine(line);
}

const roomName = () => checked.value?.room ?? "";

export async function reshape(feature: Feature) {
  const { line, points, size, height } = feature;
  underWay.value++;
  pending.value = feature;
  await rewrite("drawing.reshape", { room: roomName(), line, points, size, height });
  underWay.value--;
}

export async function add(sort: string, start: Point, end: Point) {
  tool.value = "select";
  const result = await rewrite("drawing.add", { room: roomName(), sort, start, end });
  if (result?.line) select(result.line);
}

export async function remove(line: number) {
  select(null);
  await rewrite("drawing.remove", { room: roomName(), line });
}

export const rename = (line: number, name: string) => rewrite("drawing.rename", { room: roomName(), line, name });
export const resizeTable = (size: Point) => rewrite("drawing.resize_table", { room: roomName(), size });
