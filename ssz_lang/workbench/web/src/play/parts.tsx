// Small things that games, crews and campaigns all show.
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { die, type Die } from "../../../../render/templates/pieces";
import type { Figures, Line } from "../python/player_methods";

/** Drawn as on a replay page. */
export function DieFace({ shown }: { shown: Die }) {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(die(shown)), [shown]);
  return <span ref={holder} class="die-holder" />;
}

export function Stats({ figures }: { figures: Figures }) {
  return (
    <dl class="stats">
      {figures.map(([title, value]) => (
        <div key={title}>
          <dt>{title}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Python indents the steps of a rule by two spaces each. */
export function Rules({ lines }: { lines: string[] }) {
  const depth = (line: string) => line.search(/\S|$/) / 2;
  const least = Math.min(...lines.map(depth));
  return (
    <div class="rules">
      {lines.map((line, index) => (
        <p key={index} style={{ marginLeft: `${0.8 * (depth(line) - least)}rem` }}>
          {line}
        </p>
      ))}
    </div>
  );
}

export function Account({ lines }: { lines: Line[] }) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [lines.length, lines.at(-1)]);
  return (
    <ol ref={list} class="account" aria-label="The account" tabIndex={0}>
      {lines.map(({ kind, indent, text }, index) => (
        <li key={index} class={kind} style={{ paddingLeft: `${0.6 * indent}rem` }}>
          {text}
        </li>
      ))}
    </ol>
  );
}

/** When the button that was pressed goes away, the keyboard carries on from the first of the next. */
export function useFocusKept(cause: unknown) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement === document.body)
      box.current?.querySelector<HTMLElement>("button, input")?.focus({ preventScroll: true });
  }, [cause]);
  return box;
}
