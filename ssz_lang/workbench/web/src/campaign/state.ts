// The open campaign. Its file is saved by Python after each game.
import { batch, effect, signal } from "@preact/signals";
import { listFiles } from "../files/store";
import { campaignPath, gamePath, tab } from "../navigation";
import { showNew } from "../play/game";
import { lanes, type Failure } from "../python/lanes";
import type { Campaign } from "../python/player_methods";
import { remembered } from "../settings";
import { asFailure, working } from "../ui/notices";

export const campaign = signal<Campaign | null>(null);
export const failure = signal<Failure | null>(null);
export const isBusy = signal(false);
/** The game that was begun from the campaign, which must still be known after a reload. */
const underWay = remembered<{ path: string; played: number; log: string } | null>("campaign game", null);

let isFresh = false; // Whether it was changed just now, and so need not be read as its tab opens.

effect(() => {
  const path = campaignPath.value;
  if (path !== campaign.peek()?.path) campaign.value = failure.value = null;
  if (path === null || tab.value !== "campaign" || isFresh) return;
  isBusy.value = true;
  lanes.table
    .call("campaigns.read", { path })
    .then((found) => path === campaignPath.value && (campaign.value = found))
    .catch((problem: unknown) => (failure.value = asFailure(problem)))
    .finally(() => (isBusy.value = false));
});

export function show(now: Campaign) {
  isFresh = true;
  batch(() => {
    campaign.value = now;
    campaignPath.value = now.path;
    tab.value = "campaign";
  });
  isFresh = false;
}

/** One thing at a time, so that no game is entered twice. */
export async function busyWith(doing: string, work: () => Promise<unknown>) {
  if (isBusy.value) return;
  isBusy.value = true;
  await working(doing, async () => {
    await work();
    await listFiles();
  });
  isBusy.value = false;
}

export const beginGame = ({ path, played }: Campaign, room: string) =>
  busyWith("Setting the table", async () => {
    const view = await lanes.table.call("campaigns.begin", { path, room });
    underWay.value = { path, played, log: view.path };
    showNew(view);
  });

export function resumeGame({ path, played }: Campaign, log: string) {
  underWay.value = { path, played, log };
  gamePath.value = log;
  tab.value = "play";
}

export const isCampaignGame = (log: string) => underWay.value?.log === log;

export const finishGame = (stage: { path: string; played: number } | null = underWay.value) =>
  busyWith("Entering the result", async () => {
    if (stage) show(await lanes.table.call("campaigns.finish", { path: stage.path, played: stage.played }));
    underWay.value = gamePath.value = null;
  });
