import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Reading } from "../../src/protocol";
import type { PlayProps } from "./Player";

export function Conditions({ preview: { readings, pilot }, act }: PlayProps): VNode {
  return (
    <div class="conditions">
      <p class="note">Pilot: {pilot}</p>
      {readings.length === 0 ? (
        <p>This conversation reads no conditions.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th>Condition</th>
              <th>At first</th>
              <th>Now</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {readings.map((reading) => (
              <Row
                key={reading.name}
                reading={reading}
                set={(value): void => {
                  act({ action: "set", condition: reading.name, value });
                }}
              />
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}

interface RowProps {
  reading: Reading;
  set: (value: number | null) => void;
}

function Row({ reading: { name, first, now, isSet }, set }: RowProps): VNode {
  // What is being typed outlasts updates, until the server gives the condition a new value.
  const [draft, setDraft] = useState<string>();

  function commit(field: HTMLInputElement): void {
    if (!field.reportValidity()) return;
    if (field.value === "") setDraft(undefined);
    set(field.value === "" ? null : field.valueAsNumber);
  }
  useEffect(() => {
    setDraft(undefined);
  }, [first, isSet]);

  return (
    <tr class={isSet ? "set" : undefined}>
      <th scope="row">{name}</th>
      <td>
        <input
          type="number"
          min={Number.MIN_SAFE_INTEGER}
          max={Number.MAX_SAFE_INTEGER}
          aria-label={name}
          placeholder="unknown"
          value={draft ?? first ?? ""}
          onInput={({ currentTarget }): void => {
            setDraft(currentTarget.value);
          }}
          onChange={({ currentTarget }): void => {
            commit(currentTarget);
          }}
        />
      </td>
      <td>{now ?? "unknown"}</td>
      <td>
        <button
          disabled={!isSet}
          title="Go back to the pilot's own value"
          onClick={(): void => {
            set(null);
          }}
        >
          Reset
        </button>
      </td>
    </tr>
  );
}
