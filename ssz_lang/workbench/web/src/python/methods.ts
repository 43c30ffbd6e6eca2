// The calls that `workbench/methods/` answers for an author: each with its params, and then its result.
import type { Token } from "../../../../render/templates/pieces";

export type Point = [x: number, y: number];
export type Value = boolean | number | string;

export interface Fault {
  file: string;
  line: number;
  severity: "error" | "warning";
  code: string;
  message: string;
  notes: string[];
}

export interface Range {
  line: number;
  start: number;
  stop: number;
}

export interface Geometry {
  points: Point[];
  size: number[];
  height: number | null;
}

export interface Feature extends Geometry {
  line: number;
  sort: string;
  name: string;
  title: string;
  form: "point" | "circle" | "box" | "line" | "polygon";
}

export interface MapView {
  svg: string;
  width: number;
  height: number;
  line: number | null;
  features: Feature[];
}

export interface Param {
  name: string;
  title: string;
  line: number;
  value: Value;
  choices: Value[] | null;
  low: number | null;
  high: number | null;
  step: number;
}

export interface Checked {
  faults: (Fault & { at: Range; shown: string })[];
  rooms: { name: string; title: string }[];
  room: string | null;
  map: MapView | null;
  params: Param[];
}

export interface Sight {
  state: "hidden" | "cover" | "clear";
  words: string;
  step: number;
  cells: [x: number, y: number, state: string][];
}

export interface SetUp {
  svg: string;
  moved: number[];
  models: (Token & { title: string; badge: string; colour: string })[];
}

export interface Seats {
  players: [fewest: number, most: number];
  usual_crew: string;
}

export interface Playtest {
  games: number;
  wins: number;
  done: boolean;
  won: string;
  rate: number;
  interval: [number, number];
  percent: string;
  caption: string;
  span: string;
  change: { way: "up" | "down" | "level"; words: string } | null;
  played: string;
  notes: string[];
  doubts: string[];
  endings: { outcome: string; words: string; share: string; seed: string }[];
  tasks: { title: string; tried: number; finished: number }[];
  harm: { source: string; damage: number; casualties: number }[];
}

export interface Sheet {
  html: string;
  name: string;
  in_pack: boolean;
  unclear: { file: string; line: number; rule: string; suggestion: string; mark: string }[];
}

export interface Tested {
  words: string;
  failures: { test: string | null; fault: Fault; account: string[] }[];
}

export interface Edit {
  title: string;
  confirmed: string;
  changes: { line: number; before: string; after: string }[];
}

export interface Room {
  path: string;
  room: string;
}

export interface Draft {
  path: string;
  text: string;
}

export interface Added {
  path: string;
  left_out: string[];
}

export type Saved = { saved: true } | { saved: false; theirs: string | null };
type Place = Draft & { line: number; offset: number };
type Crewed = Room & { crews: string[] };
export type Nothing = Record<string, never>;

/** These are also given the open script, and give its new text. */
export interface Rewrites {
  "editing.formatted": object;
  "editing.set_param": { room: string; line: number; value: Value };
  "editing.apply_edit": { edit: Edit };
  "drawing.reshape": Geometry & { room: string; line: number };
  "drawing.resize_table": { room: string; size: number[] };
  "drawing.rename": { room: string; line: number; name: string };
  "drawing.add": { room: string; sort: string; start: Point; end: Point };
  "drawing.remove": { room: string; line: number };
}

export interface Rewritten {
  text: string;
  line?: number;
}

export type AuthorMethods = { [Name in keyof Rewrites]: [Draft, Rewritten] } & {
  "files.listed": [Nothing, { name: string; files: string[] }];
  "files.read": [{ path: string }, string | null];
  "files.write": [Draft & { base: string | null }, Saved];
  "files.remove": [{ path: string }, null];
  "starting.from_template": [{ kind: string; title: string; near: string | null }, string];
  "starting.from_book": [{ room: string }, string];
  "sharing.link": [{ path: string }, string];
  "sharing.zipped": [{ path: string }, { name: string; data: string }];
  "sharing.in_link": [{ text: string }, string[]];
  "sharing.take_link": [{ text: string }, Added];
  "sharing.take_file": [{ name: string; data: string; near: string | null }, Added];
  "editing.check": [Draft & { room: string | null }, Checked];
  "editing.complete": [Place, { word: string; sort: string; help: string }[]];
  "editing.hover": [Place, { text: string; at: Range } | null];
  "editing.definition": [Place, { word: string; file: string | null; line: number | null } | null];
  "drawing.sight_from": [Draft & { room: string; start: Point; end: Point }, Sight];
  "manual.look_up": [{ query: string }, string];
  "playtest.warm_up": [Nothing, null];
  "playtest.start": [Crewed & { seed: number; games: number; before: string }, { set_up: SetUp; seats: Seats }];
  "playtest.more": [Nothing, Playtest];
  "playtest.stop": [Nothing, null];
  "reports.sheet": [Room & { spoilers: boolean; whole_pack: boolean }, Sheet];
  "reports.tests": [{ path: string }, Tested];
  "reports.replay": [Crewed & { seed: string; bot: string; rival_bot: string | null }, string];
  "reports.replay_log": [{ path: string }, string];
  "reports.rate": [Crewed & { seed: number; effort: string; target: number | null }, { html: string; edits: Edit[] }];
};
