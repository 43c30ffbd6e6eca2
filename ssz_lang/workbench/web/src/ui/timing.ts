export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Calls that come while the work is under way add up to one more run, which they all wait for. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | null = null;
  let wanted = 0;

  async function run() {
    try {
      for (let done = 0; done !== wanted;) {
        done = wanted;
        await work();
      }
    } finally {
      running = null;
    }
  }

  return () => {
    wanted++;
    return (running ??= Promise.resolve().then(run));
  };
}
