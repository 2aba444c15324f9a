import type { VNode } from "preact";

interface Props<Name> {
  names: readonly Name[];
  selected: Name;
  onSelect: (name: Name) => void;
}

export function Tabs<Name extends string>({ names, selected, onSelect }: Props<Name>): VNode {
  return (
    <div class="tabs" role="group">
      {names.map((name) => (
        <button
          key={name}
          aria-pressed={name === selected}
          onClick={(): void => {
            onSelect(name);
          }}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
