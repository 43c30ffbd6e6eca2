// The table as Python draws it, with whatever goes on top. One unit is one inch.
import type { ComponentChildren, SVGAttributes } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { tokenParts, type Token } from "../../../../render/templates/pieces";
import type { Point } from "../python/methods";

/** Python has escaped all that an author wrote, and the page's policy would run no script in it. */
function useDrawing(svg: string) {
  return useMemo(() => {
    const root = new DOMParser().parseFromString(svg, "text/html").querySelector("svg");
    root?.querySelector(":scope > title")?.remove();
    return {
      viewBox: root?.getAttribute("viewBox") ?? "",
      stroke: root?.getAttribute("stroke-width") ?? "",
      inside: root?.innerHTML ?? "",
    };
  }, [svg]);
}

export function Drawing({ svg, class: name }: { svg: string; class: string }) {
  const { stroke, inside } = useDrawing(svg);
  return <g class={name} aria-hidden stroke-width={stroke} dangerouslySetInnerHTML={{ __html: inside }} />;
}

export function Board({
  svg,
  children,
  ...rest
}: { svg: string; children: ComponentChildren } & SVGAttributes<SVGSVGElement>) {
  const { viewBox } = useDrawing(svg);
  return (
    <svg role="group" viewBox={viewBox} {...rest} class={`board ${typeof rest.class === "string" ? rest.class : ""}`}>
      <Drawing svg={svg} class="drawn" />
      {children}
    </svg>
  );
}

export function pointOf(event: MouseEvent & { currentTarget: SVGSVGElement }): Point {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    event.currentTarget.getScreenCTM()?.inverse(),
  );
  return [x, y];
}

/** The number in an attribute of whatever was pointed at, or of something round it. */
export function marked(event: Event, name: string): number | null {
  const value = (event.target as Element).closest(`[${name}]`)?.getAttribute(name);
  return value === undefined ? null : Number(value);
}

export const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const pathThrough = (points: Point[]) => points.map((point) => point.join(",")).join(" ");

/** Drawn as on a replay page. */
export function TokenParts({ model, badge }: { model: Token; badge: string }) {
  const group = useRef<SVGGElement>(null);
  const { at, health, most, loads } = model;
  useLayoutEffect(
    () => group.current?.replaceChildren(...tokenParts(model, badge)),
    [at?.[2], at?.[3], health, most, loads, badge],
  );
  return <g ref={group} />;
}

/** `unit` is the height of its letters. */
export function Caption({ at: [x, y], unit, children }: { at: Point; unit: number; children: ComponentChildren }) {
  return (
    <text class="caption" transform={`translate(${x} ${y - unit * 0.7}) scale(${unit / 10})`}>
      {children}
    </text>
  );
}
