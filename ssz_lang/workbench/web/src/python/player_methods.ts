// The calls that `workbench/methods/` answers for a player: games, crews and campaigns.
import type { Die, Token } from "../../../../render/templates/pieces";
import type { Fault, Nothing, Point, Room } from "./methods";

export type Figures = [title: string, value: string][];

export interface Line {
  kind: string;
  indent: number;
  text: string;
}

export interface Standing extends Token {
  side: number;
  in_play: boolean;
  rides: boolean;
  notes: string[];
}

export interface Model extends Standing {
  id: string;
  title: string;
  badge: string;
  ready: boolean;
  active: boolean;
}

export interface GameEvent extends Line {
  dice: Die[];
  active: string | null;
  changes: Record<string, Standing>;
}

export interface Pointable {
  words: string;
  model: string | null;
  at: Point | null;
}

export interface Offer extends Pointable {
  offer: number;
  is_move: boolean;
  /** The action's name, if its values are still to be asked for. */
  order: string | null;
}

interface Asked {
  side: string;
  is_private: boolean;
  words: string;
  facts: string[];
}

export interface Question extends Asked {
  sort: "activate" | "deploy" | "question";
  model: string | null;
  zone: [x: number, y: number, halfWidth: number, halfHeight: number] | null;
  rules: string[];
  dice: (Die & { option: number | null })[];
  options: (Pointable & { option: number })[];
}

export interface Orders extends Asked {
  sort: "orders";
  model: string;
  can_move: boolean;
  offers: Offer[];
}

export interface Profile {
  title: string;
  figures: Figures;
  counters: string[];
  rules: string[];
}

export interface Inspected extends Profile {
  range: { stride: string; step: number; cells: Point[] } | null;
  sight: Record<string, "hidden" | "cover" | "clear" | undefined>;
}

export interface Side {
  index: number;
  title: string;
  colour: string;
  score: number | null;
  hidden: number;
  seat: number | null;
  is_bots: boolean;
}

export interface Table {
  path: string;
  step: number;
  title: string;
  turn: number;
  intro: string[];
  board: { svg: string; width: number; height: number } | null;
  sides: Side[];
  models: Model[];
  sheets: Profile[];
  events: GameEvent[];
  account: Line[];
  told: number;
  prompt: Question | Orders | null;
  goals: string[];
  timers: { when: string; rules: string[] }[];
  tasks: { words: string; progress: number }[];
  hazards: { title: string; rules: string[] }[];
  tallies: string[];
  asking: string;
  can_undo: boolean;
  notice: string;
  problem: { message: string; faults: Fault[] } | null;
  verdict: string | null;
}

export type Given = string | number | Point;

export type Answer =
  | { option: number; always?: boolean }
  | { spot: Point }
  | { offer: number }
  | { move: Point; ends_at?: Point }
  | { order: string; with: Given[] }
  | { end: true }
  | { bot: "choice" | "turn" | "game" };

export interface Preview {
  path: Point[];
  cost: string;
  refusal: string | null;
  hazards: string[];
}

export interface Hint {
  words: string;
  answer: Answer;
  move: Preview | null;
}

export interface NextValue {
  type: string;
  options: { value: string; words: string }[];
}

export interface Item {
  id: string;
  title: string;
  text: string;
}

export interface CrewChoice {
  key: string;
  title: string;
  optional: boolean;
  value: string;
  options: Item[];
}

export interface Person {
  name: string;
  rank: string;
  figures?: Figures;
  choices: CrewChoice[];
  points: { key: string; title: string; value: number }[];
  lists: { key: string; title: string; value: string[]; options: Item[] }[];
}

export interface Crew {
  path: string;
  text: string;
  name: string;
  ruleset: string;
  choices: CrewChoice[];
  sizes: number[];
  size: number | null;
  can_add: boolean;
  can_remove: boolean;
  people: Person[];
  faults: { words: string; person: number | null }[];
  notice?: string;
}

export interface KnownCrews {
  crews: { id: string; name: string; ruleset: string; is_own: boolean }[];
  ruleset: string;
  rulesets: string[];
}

export interface CampaignCrew {
  name: string;
  tallies: string;
  stash: { id: string; title: string }[];
  members: { name: string; about: string; figures: Figures; gear: Item[]; innate: string[] }[];
}

export interface Campaign {
  path: string;
  title: string;
  played: number;
  words: string;
  ending: string | null;
  graph: string;
  cleared: string[];
  ways: { room: string; title: string; door: string }[];
  begun: { room: string; log: string; is_over: boolean } | null;
  route: string[];
  tallies: string;
  entries: Item[];
  crews: CampaignCrew[];
  account: Line[];
}

export interface Campaigns {
  files: string[];
  campaigns: { id: string; title: string; ruleset: string }[];
}

export interface TableQuestion {
  sort: "one" | "several" | "value" | "dice";
  words: string;
  options?: string[];
  usual?: string | number;
}

export type TableAnswer = number | number[] | string;

interface File {
  path: string;
}

type Step = File & { step: number };
type Stage = File & { played: number };

export interface PlayerMethods {
  "playing.start": [Room & { crews: string[]; bot_seats: number[]; seed: number | null }, Table];
  "playing.resume": [File & { script: string | null }, Table];
  "playing.answer": [Step & { answers: Answer[] }, Table];
  "playing.undo": [Step, Table];
  "playing.arrange": [File & { bot_seats: number[]; asking: string }, Table];
  "playing.inspect": [File & { model: string }, Inspected];
  "playing.preview": [File & { model: string; to: Point }, Preview | null];
  "playing.preview_offer": [File & { offer: number }, Preview | null];
  "playing.odds": [File, { done: boolean; odds: Record<number, string> }];
  "playing.next_value": [File & { order: string; given: Given[] }, NextValue | null];
  "playing.hint": [File, Hint | null];
  "playing.why_not": [File, string[]];
  "playing.rules": [File, string[]];
  "crews.sort_of": [File, "crew" | "campaign" | "text"];
  "crews.listed": [{ near: string | null }, KnownCrews];
  "crews.create": [{ ruleset: string; like: string | null; near: string | null }, string];
  "crews.read": [File, Crew];
  "crews.change": [File & { base: string; person: number | null; key: string; value: unknown }, Crew];
  "crews.card": [File, string];
  "campaigns.listed": [Nothing, Campaigns];
  "campaigns.create": [{ campaign: string; crews: string[] }, Campaign];
  "campaigns.read": [File, Campaign];
  "campaigns.begin": [File & { room: string }, Table];
  "campaigns.finish": [Stage, Campaign];
  "campaigns.by_bot": [Stage & { room: string }, Campaign];
  "campaigns.record": [
    Stage & { room: string; answers: TableAnswer[] },
    { question: TableQuestion; account: Line[] } | { campaign: Campaign },
  ];
  "campaigns.give": [Stage & { item: string; to: string; source: string }, Campaign];
}
