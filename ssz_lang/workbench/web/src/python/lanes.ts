// A lane is one Python, which takes a call at a time. Slow work has lanes of its own, so typing never waits for it.
import { isLocal } from "../settings";
import type { AuthorMethods, Fault } from "./methods";
import type { PlayerMethods } from "./player_methods";
import { connect, type Transport } from "./transports";

export type Methods = AuthorMethods & PlayerMethods;

export interface Progress {
  doing: string;
  done: number;
  total: number;
}

interface Reply {
  result?: unknown;
  progress?: Progress;
  error?: { message: string; faults: Fault[] };
}

interface Call {
  line: string;
  resolve(result: unknown): void;
  reject(failure: Failure): void;
  onProgress?: (progress: Progress) => void;
}

/** Its message is for the author. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly faults: Fault[] = [],
  ) {
    super(message);
  }
}

/** The page itself dropped the call, so there is nothing to tell. */
export class Cancelled extends Failure {}

const SLOWER = isLocal ? 1 : 4;

class Lane {
  private transport: Transport | null = null;
  private calls: Call[] = []; // The first is under way.
  private watchdog = 0;

  /** A Python that says nothing for `seconds` is ended. */
  constructor(
    private readonly seconds: number,
    private readonly inBackground = false,
  ) {}

  call<Name extends keyof Methods>(method: Name, params: Methods[Name][0], onProgress?: Call["onProgress"]) {
    return new Promise<Methods[Name][1]>((resolve, reject) => {
      this.calls.push({ line: JSON.stringify({ method, params }), resolve, reject, onProgress });
      if (this.calls.length === 1) this.sendFirst();
    });
  }

  /** The next call starts a new Python. */
  stop(failure: Failure = new Cancelled("It was stopped.")) {
    clearTimeout(this.watchdog);
    this.transport?.close();
    this.transport = null;
    for (const call of this.calls.splice(0)) call.reject(failure);
  }

  private sendFirst() {
    const [call] = this.calls;
    if (!call) return;
    const listener = {
      replied: (line: string) => this.replied(line),
      lost: (why: string) => this.stop(new Failure(why)),
    };
    (this.transport ??= connect(listener, this.inBackground)).send(call.line);
    this.watch();
  }

  private watch() {
    const seconds = this.seconds * SLOWER;
    clearTimeout(this.watchdog);
    this.watchdog = window.setTimeout(() => {
      this.stop(new Failure(`This took more than ${seconds} seconds, so it was stopped.`));
    }, 1000 * seconds);
  }

  private replied(line: string) {
    const { result, progress, error } = JSON.parse(line) as Reply;
    if (progress) {
      this.watch();
      this.calls[0]?.onProgress?.(progress);
      return;
    }
    clearTimeout(this.watchdog);
    const call = this.calls.shift();
    if (error) call?.reject(new Failure(error.message, error.faults));
    else call?.resolve(result);
    this.sendFirst();
  }
}

export const lanes = {
  files: new Lane(30),
  editor: new Lane(30),
  games: new Lane(120, true),
  reports: new Lane(300),
  table: new Lane(300),
  rating: new Lane(900, true),
};
