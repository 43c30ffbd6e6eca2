// The form for one crew. Python says what there is to choose, and which rules the choices break.
import { Stats } from "../play/parts";
import type { Crew, CrewChoice, Person } from "../python/player_methods";
import { Choice, TextField } from "../ui/fields";

/** `person` is null for the whole crew. A function gives the value from the crew as it then stands. */
export type Change = (
  person: number | null,
  key: string,
  value: string | number | null | ((now: Person) => unknown),
) => void;

function Chosen({ choice, onChange }: { choice: CrewChoice; onChange: (id: string) => void }) {
  const options = choice.options.map(({ id, title }): [string, string] => [id, title]);
  const isKnown = choice.options.some(({ id }) => id === choice.value);
  const others: [string, string][] = isKnown
    ? choice.optional
      ? [["", "None"]]
      : []
    : [[choice.value, choice.value || "None"]];
  return (
    <div>
      <Choice label={choice.title} value={choice.value} options={[...others, ...options]} onChange={onChange} />
      <p class="faint small">{choice.options.find(({ id }) => id === choice.value)?.text}</p>
    </div>
  );
}

function Faults({ crew, person }: { crew: Crew; person: number | null }) {
  return (
    <>
      {crew.faults
        .filter((fault) => fault.person === person)
        .map(({ words }) => (
          <p key={words} class="card bad" role="status">
            {words}
          </p>
        ))}
    </>
  );
}

function Member({ crew, who, index, change }: { crew: Crew; who: Person; index: number; change: Change }) {
  const spend = (stat: string, more: number) =>
    change(index, "points", (now) =>
      Object.fromEntries(now.points.map(({ key, value }) => [key, Math.max(0, value + (key === stat ? more : 0))])),
    );
  const relist = (key: string, edit: (ids: string[]) => string[]) =>
    change(index, key, (now) => edit(now.lists.find((list) => list.key === key)?.value ?? []));
  return (
    <section class="card member" aria-label={who.name}>
      <div class="row">
        <div class="grow">
          <TextField label={who.rank || "Name"} value={who.name} onChange={(name) => change(index, "name", name)} />
        </div>
        {crew.can_remove && !who.rank && (
          <button class="quiet faint" onClick={() => change(index, "remove", null)}>
            Remove
          </button>
        )}
      </div>
      {who.figures && <Stats figures={who.figures} />}
      <Faults crew={crew} person={index} />
      {who.choices.map((choice) => (
        <Chosen key={choice.key} choice={choice} onChange={(id) => change(index, choice.key, id)} />
      ))}
      {who.points.length > 0 && (
        <div class="points" role="group" aria-label="Points">
          {who.points.map(({ key, title, value }) => (
            <div key={key}>
              <span>{title}</span>
              <button aria-label={`Less ${title}`} onClick={() => spend(key, -1)}>
                −
              </button>
              <b>+{value}</b>
              <button aria-label={`More ${title}`} onClick={() => spend(key, 1)}>
                +
              </button>
            </div>
          ))}
        </div>
      )}
      {who.lists.map(({ key, title, value, options }) => (
        <div key={key} class="items">
          {value.map((id) => {
            const item = options.find((one) => one.id === id);
            return (
              <button
                key={id}
                class="chip"
                title={item?.text}
                aria-label={`Remove ${item?.title ?? id}`}
                onClick={() => relist(key, (ids) => ids.filter((one) => one !== id))}
              >
                {item?.title ?? id} ×
              </button>
            );
          })}
          <select
            aria-label={`Add ${title.toLowerCase()}`}
            value=""
            onChange={({ currentTarget: { value: id } }) => relist(key, (ids) => [...ids, id])}
          >
            <option value="">Add {title.toLowerCase()}…</option>
            {options
              .filter(({ id }) => !value.includes(id))
              .map(({ id, title: words, text }) => (
                <option key={id} value={id} title={text}>
                  {words}
                </option>
              ))}
          </select>
        </div>
      ))}
    </section>
  );
}

export function Builder({ crew, change }: { crew: Crew; change: Change }) {
  return (
    <>
      <div class="cards">
        <div>
          <TextField label="Crew name" value={crew.name} onChange={(name) => change(null, "name", name)} />
          {crew.sizes.length > 0 && (
            <Choice
              label="Size"
              value={String(crew.size)}
              options={crew.sizes.map((size) => [String(size), String(size)])}
              onChange={(size) => change(null, "size", Number(size))}
            />
          )}
        </div>
        {crew.choices.map((choice) => (
          <Chosen key={choice.key} choice={choice} onChange={(id) => change(null, choice.key, id)} />
        ))}
      </div>
      <Faults crew={crew} person={null} />
      <div class="cards">
        {crew.people.map((who, index) => (
          <Member key={index} crew={crew} who={who} index={index} change={change} />
        ))}
        {crew.can_add && <button onClick={() => change(null, "add", null)}>Add a member</button>}
      </div>
    </>
  );
}
