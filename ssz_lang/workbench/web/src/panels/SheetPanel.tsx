// The printable sheet, which follows the script while its tab is open.
import { computed, signal } from "@preact/signals";
import { hasErrors, isPlayable, room } from "../editor/checking";
import { download } from "../files/exchange";
import { revision } from "../files/open_file";
import { goTo, tab } from "../navigation";
import { lanes, type Failure } from "../python/lanes";
import type { Sheet } from "../python/methods";
import { remembered } from "../settings";
import { Failed } from "../ui/Faults";
import { Tick } from "../ui/fields";
import { Frame, printFrame } from "../ui/Frame";
import { asFailure } from "../ui/notices";
import { coalesced } from "../ui/timing";

const TITLE = "Sheet";
const MARKED =
  "@media screen { [data-unclear] { background: #fdeec0; text-decoration: underline wavy #b37400; cursor: pointer; } }";

const spoilers = remembered("spoilers", true);
const wholePack = signal(false);
const sheet = signal<Sheet | null>(null);
const failure = signal<Failure | null>(null);
const wanted = computed(() => {
  if (tab.value !== "sheet" || !isPlayable.value || !room.value) return null;
  return { revision: revision.value, call: { ...room.value, spoilers: spoilers.value, whole_pack: wholePack.value } };
});
const madeFor = signal<typeof wanted.value>(null);

const update = coalesced(async () => {
  const now = wanted.value;
  if (!now) return;
  try {
    sheet.value = await lanes.reports.call("reports.sheet", now.call);
    madeFor.value = now;
    failure.value = null;
  } catch (problem) {
    failure.value = asFailure(problem);
  }
});

wanted.subscribe(() => void update());
room.subscribe(() => (sheet.value = null));

function markUnclear(page: Document) {
  page.head.append(Object.assign(page.createElement("style"), { textContent: MARKED }));
  for (const words of page.querySelectorAll<HTMLElement>("[data-unclear]")) {
    const rule = sheet.value?.unclear.find(({ mark }) => mark === words.dataset.unclear);
    if (!rule) continue;
    words.title = `This may be hard to follow: ${rule.suggestion}`;
    words.onclick = () => void goTo(rule.file, rule.line);
  }
}

export function SheetPanel() {
  const page = sheet.value;
  const isCurrent = page !== null && wanted.value !== null && madeFor.value === wanted.value;
  return (
    <>
      <div class="page fit">
        <div class="row">
          <button class="primary" disabled={!isCurrent} onClick={() => printFrame(TITLE)}>
            Print
          </button>
          <button disabled={!isCurrent} onClick={() => page && download(page.name, page.html)}>
            Save the page
          </button>
          <span class="push" />
          <Tick label="Sealed entries" value={spoilers.value} onChange={(value) => (spoilers.value = value)} />
          {page?.in_pack && (
            <Tick label="The whole pack" value={wholePack.value} onChange={(value) => (wholePack.value = value)} />
          )}
        </div>
        <Failed failure={failure.value} />
        {page && page.unclear.length > 0 && (
          <details class="card warning">
            <summary>Rules that may be hard to follow: {page.unclear.length}</summary>
            {page.unclear.map(({ file, line, rule, suggestion }) => (
              <p key={`${file}:${line}`}>
                <button class="link" onClick={() => void goTo(file, line)}>
                  Line {line}
                </button>{" "}
                {rule}: {suggestion}
              </p>
            ))}
          </details>
        )}
      </div>
      {page ? (
        <Frame title={TITLE} html={page.html} isLive prepare={markUnclear} />
      ) : (
        !failure.value && (
          <p class="empty">
            {hasErrors.value || !room.value ? "A sheet needs a room with no errors." : "Writing the sheet…"}
          </p>
        )
      )}
    </>
  );
}
