import { effect, signal } from "@preact/signals";
import { helpQuery, tab } from "../navigation";
import { lanes } from "../python/lanes";
import { complain } from "../ui/notices";
import { coalesced } from "../ui/timing";

const LINK = "#help:";
const found = signal("");

const lookUp = coalesced(async () => {
  found.value = await lanes.reports.call("manual.look_up", { query: helpQuery.value });
});

effect(() => {
  if (tab.value === "help" && helpQuery.value.length >= 0) lookUp().catch(complain);
});

function follow(event: MouseEvent) {
  const target = (event.target as Element).closest("a")?.getAttribute("href");
  if (target === undefined) return;
  event.preventDefault();
  if (target?.startsWith(LINK)) helpQuery.value = decodeURIComponent(target.slice(LINK.length));
}

export function HelpPanel() {
  return (
    <div class="page">
      <input
        type="search"
        class="search"
        aria-label="Search the manual"
        placeholder="A word or an idea, such as spawn, escort or line of sight"
        value={helpQuery.value}
        onInput={(event) => (helpQuery.value = event.currentTarget.value)}
      />
      {/* Python makes this from our own manual, and passes no HTML through. */}
      <div key={found.value} class="manual" onClick={follow} dangerouslySetInnerHTML={{ __html: found.value }} />
    </div>
  );
}
