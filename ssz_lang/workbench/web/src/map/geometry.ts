// Where a feature's figures go as it is dragged. Python writes them into the script.
import type { Feature, Point } from "../python/methods";

export interface Grid {
  width: number;
  height: number;
  step: number;
}

const between = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));
const rounded = (value: number, step: number) => Math.round(value / step) * step;

export function snapped([x, y]: Point, grid: Grid): Point {
  return [between(rounded(x, grid.step), 0, grid.width), between(rounded(y, grid.step), 0, grid.height)];
}

const anchorOf = (feature: Feature): Point => feature.points[0] ?? [0, 0];

/** The points that must stay on the table. */
function cornersOf(feature: Feature): Point[] {
  const [[x, y], [width = 0, depth = 0]] = [anchorOf(feature), feature.size];
  return feature.form === "box"
    ? [
        [x, y],
        [x + width, y],
        [x + width, y + depth],
        [x, y + depth],
      ]
    : feature.points;
}

export function handlesOf(feature: Feature): Point[] {
  const [x, y] = anchorOf(feature);
  if (feature.form === "circle") return [[x + (feature.size[0] ?? 0), y]];
  return feature.form === "point" ? [] : cornersOf(feature);
}

/** Along an axis that it does not move on, it keeps its figure, whole or not. */
export function moved(feature: Feature, by: Point, grid: Grid): Feature {
  const along = (axis: 0 | 1, end: number) => {
    const [start, all] = [anchorOf(feature)[axis], cornersOf(feature).map((point) => point[axis])];
    const wanted = Math.abs(by[axis]) < grid.step / 2 ? 0 : rounded(start + by[axis], grid.step) - start;
    return between(wanted, -Math.min(...all), end - Math.max(...all));
  };
  const [across, down] = [along(0, grid.width), along(1, grid.height)];
  return { ...feature, points: feature.points.map(([x, y]) => [x + across, y + down]) };
}

export function resized(feature: Feature, handle: number, to: Point, grid: Grid): Feature {
  const [x, y] = snapped(to, grid);
  if (feature.form === "circle") {
    const [left, top] = anchorOf(feature);
    return {
      ...feature,
      size: [Math.max(grid.step / 2, rounded(Math.hypot(to[0] - left, to[1] - top), grid.step / 2))],
    };
  }
  if (feature.form !== "box") return { ...feature, points: feature.points.with(handle, [x, y]) };
  const [fixedX, fixedY] = cornersOf(feature)[(handle + 2) % 4] ?? [x, y];
  const span = (from: number, fixed: number, towardStart: boolean): Point =>
    from === fixed
      ? [fixed - (towardStart ? grid.step : 0), grid.step]
      : [Math.min(from, fixed), Math.abs(from - fixed)];
  const [[left, width], [top, depth]] = [span(x, fixedX, handle % 3 === 0), span(y, fixedY, handle < 2)];
  return { ...feature, points: [[left, top]], size: [width, depth] };
}

/** For the keyboard: a box's far corner, a circle's rim or a line's last point goes by this much. */
export function stretched(feature: Feature, [across, down]: Point, grid: Grid): Feature {
  const handles = handlesOf(feature);
  const handle = feature.form === "box" ? 2 : handles.length - 1;
  const [x, y] = handles[handle] ?? [];
  if (x === undefined || y === undefined) return feature;
  return resized(
    feature,
    handle,
    feature.form === "circle" ? [x + (across - down) / 2, y] : [x + across, y + down],
    grid,
  );
}

export function areaOf({ form, size: [width = 0, depth = 0], points }: Feature): number {
  const reach = (axis: 0 | 1) =>
    Math.max(...points.map((one) => one[axis])) - Math.min(...points.map((one) => one[axis]));
  return { box: width * depth, circle: 3 * width * width, polygon: reach(0) * reach(1), line: 1, point: 0 }[form];
}

export const inches = (value: number) => `${Math.round(value * 100) / 100}`;
