// Inputs that keep what is being typed while the page is drawn again round them.
import { useEffect, useRef } from "preact/hooks";

interface Props<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

function useShown(value: string) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current) input.current.value = value;
  }, [value]);
  return input;
}

export function TextField({ label, value, onChange }: Props<string>) {
  const input = useShown(value);
  return (
    <label class="field">
      <span>{label}</span>
      <input ref={input} spellcheck={false} onChange={(event) => onChange(event.currentTarget.value.trim() || value)} />
    </label>
  );
}

export function NumberField({
  label,
  value,
  onChange,
  ...limits
}: Props<number> & { min?: number; max?: number; step?: number }) {
  const input = useShown(String(value));
  return (
    <label class="field">
      <span>{label}</span>
      <input
        ref={input}
        type="number"
        required
        step="any"
        {...limits}
        onChange={({ currentTarget }) => {
          if (currentTarget.reportValidity()) onChange(currentTarget.valueAsNumber);
        }}
      />
    </label>
  );
}

export function Choice({
  label,
  value,
  onChange,
  options,
}: Props<string> & { options: [value: string, words: string][] }) {
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([key, words]) => (
          <option key={key} value={key}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Tick({ label, value, onChange }: Props<boolean>) {
  return (
    <label class="tick">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
