import { folder } from "../files/store";
import { goTo, showHelp } from "../navigation";
import type { Failure } from "../python/lanes";
import type { Fault } from "../python/methods";
import { Words } from "./Words";

export function FaultList({ faults }: { faults: Fault[] }) {
  const isOwn = (fault: Fault) => fault.file.endsWith(".ssz") && folder.value.files.includes(fault.file);
  return (
    <ul class="faults">
      {faults.map((fault, index) => (
        <li key={index} class={fault.severity}>
          {isOwn(fault) ? (
            <button class="link" onClick={() => void goTo(fault.file, fault.line)}>
              {fault.file}:{fault.line}
            </button>
          ) : (
            <span class="faint">
              {fault.file}:{fault.line}
            </span>
          )}{" "}
          <Words text={fault.message} />{" "}
          <button class="link faint" onClick={() => showHelp(`${fault.severity}[${fault.code}]`)}>
            Explain
          </button>
          {fault.notes.map((note) => (
            <small key={note}>
              <Words text={note} />
            </small>
          ))}
        </li>
      ))}
    </ul>
  );
}

export function Failed({ failure }: { failure: Failure | null }) {
  if (!failure) return null;
  return (
    <div class="card bad" role="alert">
      {failure.faults.length ? (
        <FaultList faults={failure.faults} />
      ) : (
        <p>
          <Words text={failure.message} />
        </p>
      )}
    </div>
  );
}
