// Goes on with a campaign, or begins one.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { CrewChoice, useKnownCrews } from "../crews/known";
import { campaignPath } from "../navigation";
import { lanes } from "../python/lanes";
import type { Campaigns } from "../python/player_methods";
import { Choice } from "../ui/fields";
import { complain } from "../ui/notices";
import { busyWith, show } from "./state";

export function Choosing() {
  const known = useKnownCrews();
  const found = useSignal<Campaigns | null>(null);
  const id = useSignal("");
  const crews = useSignal<string[]>([]);
  useEffect(() => {
    lanes.table.call("campaigns.listed", {}).then((listed) => (found.value = listed), complain);
  }, []);
  if (!found.value || !known) return <p class="empty">Looking for campaigns…</p>;
  const { files, campaigns } = found.value;
  const chosen = campaigns.find((one) => one.id === id.value) ?? campaigns[0];
  const first = known.crews.find(({ ruleset }) => ruleset === chosen?.ruleset)?.id ?? "none";
  const seated = crews.value.length ? crews.value : [first];
  const begin = () =>
    busyWith("Beginning the campaign", async () =>
      show(await lanes.table.call("campaigns.create", { campaign: chosen?.id ?? "", crews: seated })),
    );
  return (
    <div class="page narrow">
      {files.length > 0 && <h2>Your campaigns</h2>}
      <div class="options">
        {files.map((file) => (
          <button key={file} onClick={() => (campaignPath.value = file)}>
            {file}
          </button>
        ))}
      </div>
      <h2>A new campaign</h2>
      <Choice
        label="Which campaign"
        value={chosen?.id ?? ""}
        options={campaigns.map((one) => [one.id, one.title])}
        onChange={(value) => {
          id.value = value;
          crews.value = [];
        }}
      />
      {seated.map((crew, index) => (
        <div key={index} class="row">
          <CrewChoice
            label={`Player ${index + 1}`}
            known={known}
            ruleset={chosen?.ruleset ?? ""}
            value={crew}
            onChange={(value) => (crews.value = seated.with(index, value))}
          />
          {index > 0 && (
            <button class="quiet" onClick={() => (crews.value = seated.toSpliced(index, 1))}>
              Remove
            </button>
          )}
        </div>
      ))}
      <div class="row">
        <button class="primary" onClick={() => void begin()}>
          Begin the campaign
        </button>
        <button onClick={() => (crews.value = [...seated, first])}>Add a player</button>
      </div>
    </div>
  );
}
