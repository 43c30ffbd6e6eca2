// Short messages at the foot of the page.
import { signal } from "@preact/signals";
import { Cancelled, Failure } from "../python/lanes";
import { Words } from "./Words";

interface Notice {
  text: string;
  sort: "news" | "busy" | "failure";
}

const SHOWN_FOR = 6000; // Milliseconds.
const FAILURE_SHOWN_FOR = 20_000;
const notices = signal<Notice[]>([]);

export const messageOf = (problem: unknown) => (problem instanceof Error ? problem.message : String(problem));
export const asFailure = (problem: unknown) => (problem instanceof Failure ? problem : new Failure(messageOf(problem)));

function post(notice: Notice) {
  notices.value = [...notices.value.filter((one) => one.text !== notice.text && one.sort !== "failure"), notice];
  return () => {
    notices.value = notices.value.filter((one) => one !== notice);
  };
}

export function notify(text: string) {
  setTimeout(post({ text, sort: "news" }), SHOWN_FOR);
}

export function complain(problem: unknown) {
  if (problem instanceof Cancelled) return;
  const [fault] = asFailure(problem).faults;
  const details = fault ? [`(${fault.file}, line ${fault.line})`, ...fault.notes.slice(0, 2)] : [];
  setTimeout(post({ text: [messageOf(problem), ...details].join(" "), sort: "failure" }), FAILURE_SHOWN_FOR);
}

/** Says what is being done until it is over. If it fails, that is told, and the result is undefined. */
export async function working<T>(doing: string, work: () => Promise<T>): Promise<T | undefined> {
  const withdraw = post({ text: `${doing}…`, sort: "busy" });
  try {
    return await work();
  } catch (problem) {
    complain(problem);
    return undefined;
  } finally {
    withdraw();
  }
}

export function Notices() {
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <p key={notice.text} class={`notice ${notice.sort}`}>
          <span>
            <Words text={notice.text} />
          </span>
          {notice.sort === "failure" && (
            <button class="quiet" onClick={() => (notices.value = notices.value.filter((one) => one !== notice))}>
              Dismiss
            </button>
          )}
        </p>
      ))}
    </div>
  );
}
