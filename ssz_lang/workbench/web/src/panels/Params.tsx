// A control for each param. Moving one rewrites the param's line, so the sheet and any link have the new value.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { checked, rewrite } from "../editor/checking";
import type { Param, Value } from "../python/methods";

function Control({ param, room }: { param: Param; room: string }) {
  const shown = useSignal(param.value);
  useEffect(() => {
    shown.value = param.value;
  }, [param.value]);

  async function set(value: Value) {
    shown.value = value;
    if (!(await rewrite("editing.set_param", { room, line: param.line, value }))) shown.value = param.value;
  }

  const { choices, low, high, name } = param;
  return (
    <label class="param" title={param.title}>
      <span>{name.replaceAll("_", " ")}</span>
      {choices ? (
        <select
          value={choices.indexOf(shown.value)}
          onChange={(event) => void set(choices[event.currentTarget.selectedIndex] ?? param.value)}
        >
          {choices.map((choice, index) => (
            <option key={index} value={index}>
              {String(choice)}
            </option>
          ))}
        </select>
      ) : low === null || high === null ? (
        <input
          type="checkbox"
          checked={shown.value === true}
          onChange={(event) => void set(event.currentTarget.checked)}
        />
      ) : (
        <>
          <input
            type="range"
            aria-label={name}
            min={low}
            max={high}
            step={param.step}
            value={Number(shown.value)}
            onInput={(event) => (shown.value = event.currentTarget.valueAsNumber)}
            onChange={(event) => void set(event.currentTarget.valueAsNumber)}
          />
          <b>{shown.value}</b>
        </>
      )}
    </label>
  );
}

export function Params() {
  const now = checked.value;
  if (!now?.room || !now.params.length) return null;
  const { room } = now;
  return (
    <div class="params" role="group" aria-label="Params">
      {now.params.map((param) => (
        <Control key={`${now.path} ${param.name}`} param={param} room={room} />
      ))}
    </div>
  );
}
