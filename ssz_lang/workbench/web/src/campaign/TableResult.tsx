// Asks what happened in a game on a real table, a question to a screen. Nothing is saved until the last.
import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Account, useFocusKept } from "../play/parts";
import { lanes } from "../python/lanes";
import type { Campaign, Line, TableAnswer, TableQuestion } from "../python/player_methods";
import { remembered } from "../settings";
import { Tick } from "../ui/fields";
import { busyWith, isBusy, show } from "./state";

interface Entry {
  path: string;
  played: number;
  room: string;
  answers: TableAnswer[];
}

/** The answers so far outlast a reload, or a phone that puts the page to sleep. */
export const entry = remembered<Entry | null>("table result", null);
const asked = signal<{ question: TableQuestion; account: Line[] } | null>(null);

export const goOn = (next: Entry) =>
  busyWith("Working it out", async () => {
    const reply = await lanes.table.call("campaigns.record", next);
    entry.value = "campaign" in reply ? null : next;
    asked.value = "campaign" in reply ? null : reply;
    if ("campaign" in reply) show(reply.campaign);
  });

function Answering({ question, give }: { question: TableQuestion; give: (answer: TableAnswer) => void }) {
  const ticked = useSignal<number[]>([]);
  const typed = useSignal(String(question.usual ?? ""));
  const { sort, options = [] } = question;
  if (sort === "one")
    return (
      <div class="options">
        {options.map((words, index) => (
          <button key={index} onClick={() => give(index)}>
            {words}
          </button>
        ))}
      </div>
    );
  if (sort === "several") {
    const tick = (index: number, isOn: boolean) =>
      (ticked.value = [...ticked.value.filter((one) => one !== index), ...(isOn ? [index] : [])]);
    return (
      <div class="options">
        {options.map((words, index) => (
          <Tick key={index} label={words} value={ticked.value.includes(index)} onChange={(isOn) => tick(index, isOn)} />
        ))}
        <button class="primary" onClick={() => give(ticked.value)}>
          {ticked.value.length ? "Those" : "Nobody"}
        </button>
      </div>
    );
  }
  return (
    <form
      class="options"
      onSubmit={(event) => {
        event.preventDefault();
        give(typed.value);
      }}
    >
      <input
        aria-label={question.words}
        inputMode={typeof question.usual === "string" ? "text" : "decimal"}
        placeholder={sort === "dice" ? "Each die, such as 3, 11" : ""}
        value={typed.value}
        onInput={(event) => (typed.value = event.currentTarget.value)}
      />
      <button class="primary">{sort === "dice" && !typed.value ? "Roll for me" : "Next"}</button>
    </form>
  );
}

export function TableResult({ now, campaign }: { now: Entry; campaign: Campaign }) {
  const box = useFocusKept(asked.value);
  const isLost = !asked.value && !isBusy.value;
  useEffect(() => {
    if (isLost) void goOn(now).then(() => asked.value ?? (entry.value = null));
  }, [isLost]);
  return (
    <div id="table-result" class="page narrow" aria-busy={isBusy.value}>
      <h3>{campaign.ways.find(({ room }) => room === now.room)?.title}</h3>
      {asked.value && asked.value.account.length > 0 && <Account lines={asked.value.account} />}
      <div ref={box} class="options">
        <h2>{asked.value?.question.words}</h2>
        {asked.value && (
          <Answering
            key={asked.value}
            question={asked.value.question}
            give={(answer) => void goOn({ ...now, answers: [...now.answers, answer] })}
          />
        )}
      </div>
      <div class="row">
        <button disabled={!now.answers.length} onClick={() => void goOn({ ...now, answers: now.answers.slice(0, -1) })}>
          Back
        </button>
        <button class="quiet push" onClick={() => (entry.value = asked.value = null)}>
          Cancel
        </button>
      </div>
    </div>
  );
}
