// The crews that there are to choose from: the author's, and the shipped ones.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { room } from "../editor/checking";
import { folder } from "../files/store";
import { lanes } from "../python/lanes";
import type { KnownCrews } from "../python/player_methods";
import { Choice } from "../ui/fields";
import { complain } from "../ui/notices";
import { coalesced } from "../ui/timing";

const known = signal<KnownCrews | null>(null);
const listCrews = coalesced(async () => {
  known.value = await lanes.table.call("crews.listed", { near: room.value?.path ?? null });
});

export function useKnownCrews() {
  useEffect(() => void listCrews().catch(complain), [room.value?.path, String(folder.value.files)]);
  return known.value;
}

export function CrewChoice(props: {
  label: string;
  known: KnownCrews;
  ruleset: string;
  value: string;
  onChange: (id: string) => void;
}) {
  const fitting = props.known.crews.filter(({ ruleset }) => ruleset === props.ruleset);
  const options = fitting.map(({ id, name, is_own }): [string, string] => [id, is_own ? `${name} (${id})` : name]);
  return (
    <Choice
      label={props.label}
      value={props.value}
      options={[...options, ["none", "No crew"]]}
      onChange={props.onChange}
    />
  );
}
