// The table in play. A model is picked and moved by mouse, by touch, or with the arrow keys and Enter.
import type { TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSignal } from "@preact/signals";
import { ARROWS, Board, Caption, pathThrough, pointOf, TokenParts } from "../map/Board";
import type { Point } from "../python/methods";
import type { Model, Table } from "../python/player_methods";
import { moment, skip } from "./animation";
import { answer } from "./game";
import { aim, compose, hint, inspected, mover, moveTo, order, preview, select, selected } from "./pointing";

type Pointing = TargetedPointerEvent<SVGSVGElement>;

const SLACK = 0.25; // Inches round a base that count as on it.
const FINGER = 12; // Pixels that do, for a touch.
const DRAG = 0.7; // Inches, before a press is a drag.
const NEAR = 1.2; // Inches within which a second tap is on the same place.
const SIGHT_WORDS = { clear: "in plain sight", cover: "in sight, with Cover", hidden: "out of sight" };

const centre = (model: Model | undefined): Point | null => (model?.at ? [model.at[0], model.at[1]] : null);
const apart = ([x, y]: Point, [toX, toY]: Point) => Math.hypot(toX - x, toY - y);
const tenths = ([x, y]: Point): Point => [Math.round(10 * x) / 10, Math.round(10 * y) / 10];

function modelAt(view: Table, spot: Point, slack: number) {
  const gap = ({ at }: Model) => (at ? apart([at[0], at[1]], spot) - Math.max(at[2], at[3]) : Infinity);
  return view.models.filter((model) => gap(model) <= slack).sort((one, other) => gap(one) - gap(other))[0];
}

/** What pointing at a place means for a question. Gives false if it means nothing. */
function answerAt(view: Table, spot: Point, model: Model | undefined) {
  const [prompt, composing] = [view.prompt, order.value];
  if (composing?.next.type === "thing") void compose(composing.offer, [...composing.given, spot]);
  else if (prompt?.sort === "deploy") void answer({ spot });
  else if (prompt?.sort === "question") {
    const gap = (option: { model: string | null; at: Point | null }) =>
      option.model ? (option.model === model?.id ? 0 : Infinity) : option.at ? apart(option.at, spot) : Infinity;
    const [nearest] = prompt.options
      .filter((option) => gap(option) <= 2 * NEAR)
      .sort((one, other) => gap(one) - gap(other));
    if (!nearest) return false;
    void answer({ option: nearest.option });
  } else return false;
  return true;
}

function Token({ view, model }: { view: Table; model: Model }) {
  const [x, y, half = 0.5] = model.at ?? [];
  const prompt = moment.value ? null : view.prompt;
  const isOffered = prompt?.sort !== "orders" && prompt?.options.some((option) => option.model === model.id);
  const isFriend = view.models.find(({ id }) => id === inspected.value?.id)?.side === model.side;
  const seen = moment.value || isFriend ? undefined : inspected.value?.sight[model.id];
  const marks = [model.active && "active", isOffered && "offered", model.id === selected.value && "selected", seen];
  const colour = view.sides.find((side) => side.index === model.side)?.colour;
  return (
    <g
      class={["model", ...marks].filter(Boolean).join(" ")}
      data-model={model.id}
      style={{ "--colour": colour, transform: `translate(${x ?? 0}px, ${y ?? 0}px)` }}
    >
      <title>{[model.title, ...model.notes, ...(seen ? [SIGHT_WORDS[seen]] : [])].join(", ")}</title>
      <circle class="ring" r={half + 0.2} />
      <TokenParts model={model} badge={model.badge} />
    </g>
  );
}

/** Where the chosen model can go, and a line to each foe that it sees. */
function Outlook({ view, unit }: { view: Table; unit: number }) {
  const found = inspected.value;
  const viewer = view.models.find((model) => model.id === found?.id);
  const from = centre(viewer);
  if (!found || !from) return null;
  const { cells = [], step = 0 } = found.range ?? {};
  return (
    <g class="outlook">
      <path
        class="range"
        d={cells.map(([x, y]) => `M${x - step / 2} ${y - step / 2}h${step}v${step}h${-step}z`).join("")}
      />
      {view.models.map((model) => {
        const [seen, to] = [found.sight[model.id], centre(model)];
        return (
          to &&
          model.side !== viewer?.side &&
          seen &&
          seen !== "hidden" && (
            <g key={model.id} class={seen}>
              <polyline points={pathThrough([from, to])} />
              {seen === "cover" && (
                <Caption at={[to[0] + 0.8 + unit, to[1] + 0.65 * unit]} unit={0.65 * unit}>
                  Cover
                </Caption>
              )}
            </g>
          )
        );
      })}
    </g>
  );
}

function Way({ unit }: { unit: number }) {
  const way = preview.value ?? hint.value?.move;
  const end = way?.path.at(-1);
  if (!way || !end) return null;
  return (
    <g class={`measure way ${way.refusal ? "hidden" : way.hazards.length ? "cover" : ""}`}>
      <polyline points={pathThrough(way.path)} />
      <circle cx={end[0]} cy={end[1]} r={0.5} />
      <Caption at={end} unit={unit}>
        {way.refusal ?? way.cost}
        {way.hazards.length ? " !" : ""}
      </Caption>
    </g>
  );
}

export function GameBoard({ view, board }: { view: Table; board: NonNullable<Table["board"]> }) {
  const pressed = useRef<{ at: Point; isOnMover: boolean; isDrag: boolean } | null>(null);
  const cursor = useSignal<Point | null>(null); // The keyboard's.
  useLayoutEffect(() => {
    cursor.value = null;
  }, [view]);
  const unit = Math.max(board.width, board.height) / 38;
  const under = (event: Pointing) =>
    modelAt(
      view,
      pointOf(event),
      event.pointerType === "touch" ? Math.max(SLACK, FINGER / (event.currentTarget.getScreenCTM()?.a ?? 1)) : SLACK,
    );
  const held = aim.value && "to" in aim.value && aim.value.held ? aim.value.to : null;

  function press(event: Pointing) {
    cursor.value = null;
    if (moment.value) skip();
    else if (event.button === 0 && event.isPrimary) {
      const model = under(event);
      if (model) select(model.id);
      pressed.current = {
        at: pointOf(event),
        isOnMover: model !== undefined && model.id === mover.value?.id,
        isDrag: false,
      };
      event.currentTarget.setPointerCapture(event.pointerId);
    }
  }

  function move(event: Pointing) {
    const [to, down] = [tenths(pointOf(event)), pressed.current];
    if (down?.isOnMover && apart(down.at, to) > DRAG) down.isDrag = true;
    if (!mover.value || moment.value) return;
    if (down?.isDrag) aim.value = { to, held: false };
    else if (!down && !held && event.pointerType === "mouse") aim.value = under(event) ? null : { to, held: false };
  }

  function release(event: Pointing) {
    const [to, down] = [tenths(pointOf(event)), pressed.current];
    pressed.current = null;
    if (!down) return;
    if (down.isDrag) {
      if (apart(down.at, to) > DRAG) void moveTo(to);
      else aim.value = null; // It was put back.
    } else if (answerAt(view, to, under(event)) || under(event)) return;
    else if (!mover.value) select(null);
    else if (held && apart(held, to) <= NEAR) void moveTo(held);
    else if (event.pointerType === "mouse") void moveTo(to);
    else aim.value = { to, held: true };
  }

  function key(event: TargetedKeyboardEvent<SVGSVGElement>) {
    const way = ARROWS[event.key];
    const zone = view.prompt?.sort === "deploy" ? view.prompt.zone : null;
    const own = centre(view.models.find((model) => model.id === (mover.value?.id ?? selected.value)));
    const [x, y] = cursor.value ?? own ?? zone ?? [board.width / 2, board.height / 2];
    if (way) {
      const step = event.shiftKey ? 0.25 : 1;
      cursor.value = [
        Math.max(0, Math.min(board.width, x + step * way[0])),
        Math.max(0, Math.min(board.height, y + step * way[1])),
      ];
      if (mover.value) aim.value = { to: cursor.value, held: false };
    } else if (event.key === "Enter") {
      const model = modelAt(view, [x, y], SLACK);
      if (answerAt(view, [x, y], model)) cursor.value = null;
      else if (model) select(model.id);
      else if (mover.value) void moveTo([x, y]);
    } else if (event.key === "Escape") aim.value = cursor.value = null;
    else return;
    event.preventDefault();
  }

  const prompt = moment.value ? null : view.prompt;
  const models = (moment.value?.models ?? view.models).filter((model) => model.at);
  const zone = prompt?.sort === "deploy" ? prompt.zone : null;
  return (
    <Board
      svg={board.svg}
      id="table"
      tabindex={0}
      aria-label="The table. The arrow keys point at a place, and Enter chooses it."
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={() => (pressed.current = aim.value = null)}
      onPointerLeave={() => {
        if (!held) aim.value = null;
      }}
      onKeyDown={key}
      onBlur={() => (cursor.value = null)}
    >
      {zone && (
        <rect
          class="offered-place"
          x={zone[0] - zone[2]}
          y={zone[1] - zone[3]}
          width={2 * zone[2]}
          height={2 * zone[3]}
        />
      )}
      {prompt?.sort === "question" &&
        prompt.options.map(
          ({ option, at, model }) =>
            at && !model && <circle key={option} class="offered-place" cx={at[0]} cy={at[1]} r={0.4} />,
        )}
      {!moment.value && <Outlook view={view} unit={unit} />}
      {models
        .toSorted((one, other) => Number(one.rides) - Number(other.rides))
        .map((model) => (
          <Token key={model.id} view={view} model={model} />
        ))}
      <Way unit={unit} />
      {cursor.value && <circle class="offered-place" cx={cursor.value[0]} cy={cursor.value[1]} r={0.3} />}
    </Board>
  );
}
