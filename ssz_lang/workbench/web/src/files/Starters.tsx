// The ways to begin a room.
import { useSignal } from "@preact/signals";
import { dialog, openFile, tab } from "../navigation";
import { createFirstRoom } from "../panels/Guide";
import { lanes } from "../python/lanes";
import { settings } from "../settings";
import { Choice } from "../ui/fields";
import { working } from "../ui/notices";
import { path } from "./open_file";

const TEMPLATES = [
  ["scenario", "Challenge", "One crew against the room"],
  ["skirmish", "Skirmish", "Crews against each other"],
  ["pack", "Pack", "Rooms joined in a campaign"],
] as const;

function begin(make: () => Promise<string>) {
  dialog.value = null;
  void working("Making the room", async () => {
    await openFile(await make());
    tab.value = "map";
  });
}

export function Starters() {
  const title = useSignal("");
  const book = settings.book.toSorted(
    (one, other) => Number(other.ruleset === "zero") - Number(one.ruleset === "zero"),
  );
  const fromBook = useSignal(book.find(({ name }) => /\d/.test(name))?.name ?? "");
  const fromTemplate = (kind: string) =>
    lanes.editor.call("starting.from_template", { kind, title: title.value.trim() || "New Room", near: path.value });
  return (
    <div class="starters">
      <button class="tile primary" onClick={() => begin(createFirstRoom)}>
        <b>Guided first room</b>
        <span>Six short steps, from a working room to a printed one</span>
      </button>
      <h3>From a template</h3>
      <label class="field">
        <span>Title</span>
        <input placeholder="New Room" maxLength={80} onInput={(event) => (title.value = event.currentTarget.value)} />
      </label>
      <div class="tiles">
        {TEMPLATES.map(([kind, name, about]) => (
          <button key={kind} class="tile" onClick={() => begin(() => fromTemplate(kind))}>
            <b>{name}</b>
            <span>{about}</span>
          </button>
        ))}
      </div>
      <h3>From the book</h3>
      <div class="row">
        <Choice
          label="Book room"
          value={fromBook.value}
          options={book.map(({ name, title: words }) => [name, `${words} (${name})`])}
          onChange={(name) => (fromBook.value = name)}
        />
        <button onClick={() => begin(() => lanes.editor.call("starting.from_book", { room: fromBook.value }))}>
          Make a copy
        </button>
      </div>
    </div>
  );
}
