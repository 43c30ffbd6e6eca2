import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { saveCopy } from "../files/Opener";
import { store } from "../files/store";
import { campaignPath } from "../navigation";
import { Account, Stats } from "../play/parts";
import { lanes } from "../python/lanes";
import type { Campaign, CampaignCrew } from "../python/player_methods";
import { isLocal } from "../settings";
import { ask } from "../ui/dialogs";
import { Failed } from "../ui/Faults";
import { complain } from "../ui/notices";
import { Choosing } from "./Choosing";
import { beginGame, busyWith, campaign, failure, finishGame, isBusy, resumeGame, show } from "./state";
import { entry, goOn, TableResult } from "./TableResult";

const STASH = "stash";

/** Python draws the rooms. Those that are open can be picked here as well as in the list. */
function RoomMap({
  now,
  chosen,
  choose,
}: {
  now: Campaign;
  chosen: string | undefined;
  choose: (room: string) => void;
}) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    for (const box of holder.current?.querySelectorAll<SVGElement>("[data-room]") ?? []) {
      const room = box.dataset.room ?? "";
      const isOpen = now.ways.some((way) => way.room === room);
      box.dataset.state = room === chosen ? "chosen" : isOpen ? "open" : now.cleared.includes(room) ? "cleared" : "";
      box.onclick = isOpen ? () => choose(room) : null;
      if (room === chosen && holder.current) {
        const [frame, place] = [holder.current.getBoundingClientRect(), box.getBoundingClientRect()];
        holder.current.scrollBy(
          place.x - frame.x - (frame.width - place.width) / 2,
          place.y - frame.y - frame.height / 3,
        );
      }
    }
  }, [now, chosen]);
  return <div ref={holder} class="room-map" tabIndex={0} dangerouslySetInnerHTML={{ __html: now.graph }} />;
}

function CrewCard({ now, crew }: { now: Campaign; crew: CampaignCrew }) {
  const holders = [...crew.members.map(({ name }) => name), STASH];
  const give = (item: string, source: string, to: string) =>
    busyWith("Handing it over", async () =>
      show(await lanes.table.call("campaigns.give", { path: now.path, played: now.played, item, to, source })),
    );
  const items = (holder: string, list: { id: string; title: string }[]) =>
    list.map(({ id, title }, index) => (
      <select
        key={index}
        class="chip"
        aria-label={`Hand over ${title}`}
        value=""
        disabled={now.begun !== null}
        onChange={(event) => void give(id, holder, event.currentTarget.value)}
      >
        <option value="">{title}</option>
        {holders
          .filter((name) => name !== holder)
          .map((name) => (
            <option key={name} value={name}>
              to {name}
            </option>
          ))}
      </select>
    ));
  return (
    <>
      <h2>
        {crew.name} <small class="faint">{crew.tallies}</small>
      </h2>
      <div class="cards">
        {crew.members.map(({ name, about, figures, gear, innate }) => (
          <section key={name} class="card member" aria-label={name}>
            <p>
              <b>{name}</b> <span class="faint">{about}</span>
            </p>
            <Stats figures={figures} />
            <div class="items">{items(name, gear)}</div>
            <p class="faint small">{innate.join(", ")}</p>
          </section>
        ))}
        {crew.stash.length > 0 && (
          <section class="card member" aria-label="Stash">
            <b>Stash</b>
            <div class="items">{items(STASH, crew.stash)}</div>
          </section>
        )}
      </div>
    </>
  );
}

function Begun({ now, begun }: { now: Campaign; begun: NonNullable<Campaign["begun"]> }) {
  async function abandon() {
    if (
      (await ask("Abandon this game?", `Its log, ${begun.log}, will be deleted.`, {
        yes: "Abandon it",
        no: "Keep it",
      })) !== "yes"
    )
      return;
    await busyWith("Abandoning the game", async () => {
      await store.remove(begun.log);
      show(await lanes.table.call("campaigns.read", { path: now.path }));
    });
  }
  return (
    <div class="row">
      {begun.is_over && (
        <button class="primary" onClick={() => void finishGame(now)}>
          Enter its result
        </button>
      )}
      <button class={begun.is_over ? "" : "primary"} onClick={() => resumeGame(now, begun.log)}>
        Go back to the game
      </button>
      <button class="quiet" onClick={() => void abandon()}>
        Abandon it
      </button>
    </div>
  );
}

function Journey({ now }: { now: Campaign }) {
  const picked = useSignal("");
  const way = now.ways.find(({ room }) => room === (now.begun?.room ?? picked.value)) ?? now.ways[0];
  const stage = { path: now.path, played: now.played, room: way?.room ?? "" };
  const byBot = () =>
    busyWith("The bot is playing", async () => show(await lanes.table.call("campaigns.by_bot", stage)));
  return (
    <div id="campaign" class="page" data-played={now.played} aria-busy={isBusy.value}>
      <div class="row">
        <h2>
          {now.title} <small class="faint">{now.words}</small>
        </h2>
        <span class="push" />
        {!isLocal && (
          <button class="quiet" onClick={() => void saveCopy(now.path).catch(complain)}>
            Download
          </button>
        )}
        <button class="quiet" onClick={() => (campaignPath.value = null)}>
          All campaigns
        </button>
      </div>
      <div class="journey">
        <div class="options">
          {now.account.length > 0 && <Account lines={now.account} />}
          {now.ending ? <h2>{now.ending}</h2> : <h3>Next</h3>}
          {(now.begun && way ? [way] : now.ways).map(({ room, title, door }) => (
            <button key={room} aria-current={room === way?.room} onClick={() => (picked.value = room)}>
              {title} <small class="faint">{door}</small>
            </button>
          ))}
          {now.begun && <Begun now={now} begun={now.begun} />}
          {way && !now.begun && (
            <div class="row">
              <button class="primary" onClick={() => void beginGame(now, way.room)}>
                Play it here
              </button>
              <button onClick={() => void goOn({ ...stage, answers: [] })}>Record a game from the table</button>
              <button onClick={() => void byBot()}>Let the bot play it</button>
            </div>
          )}
          {now.route.length > 0 && (
            <>
              <h3>So far</h3>
              <ol class="route">
                {now.route.map((words, index) => (
                  <li key={index}>{words}</li>
                ))}
              </ol>
            </>
          )}
          <p class="faint">{now.tallies}</p>
          {now.entries.map(({ id, title, text }) => (
            <details key={id}>
              <summary>{title}</summary>
              <p class="story">{text}</p>
            </details>
          ))}
        </div>
        <RoomMap now={now} chosen={way?.room} choose={(room) => (picked.value = room)} />
      </div>
      {now.crews.map((crew) => (
        <CrewCard key={crew.name} now={now} crew={crew} />
      ))}
    </div>
  );
}

export function CampaignPanel() {
  const [now, entering] = [campaign.value, entry.value];
  if (campaignPath.value === null) return <Choosing />;
  if (now)
    return entering?.path === now.path && entering.played === now.played ? (
      <TableResult now={entering} campaign={now} />
    ) : (
      <Journey now={now} />
    );
  if (!failure.value) return <p class="empty">Reading the campaign…</p>;
  return (
    <div class="page narrow">
      <Failed failure={failure.value} />
      <div class="row">
        <button onClick={() => (campaignPath.value = null)}>All campaigns</button>
      </div>
    </div>
  );
}
