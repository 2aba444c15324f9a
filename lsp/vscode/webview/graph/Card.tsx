import type { VNode } from "preact";
import type { Step } from "../../src/protocol";
import type { Box } from "./layout";

interface Props {
  step: Step;
  /** Missing until the card has been measured and placed. */
  box: Box | undefined;
  /** Its notice, and its place in the play and under the cursor, as class names. */
  marks: string[];
  onPick: () => void;
  onTabTo: () => void;
}

export function Card({ step, box, marks, onPick, onTabTo }: Props): VNode {
  const { kind, labels, heading, text, conditions, isReachable, line } = step;
  return (
    <button
      class={["card", kind, ...marks].join(" ")}
      style={{ left: `${box?.x ?? 0}px`, top: `${box?.y ?? 0}px` }}
      title={[text, ...conditions, `Line ${line + 1}`].filter(Boolean).join("\n\n")}
      onClick={onPick}
      onFocus={({ currentTarget }): void => {
        if (currentTarget.matches(":focus-visible")) onTabTo();
      }}
    >
      {labels.map((label, index) => (
        <span key={index} class="label">
          label {label}
        </span>
      ))}
      {!isReachable && <span class="warning">Never reached</span>}
      {heading && <span class="heading">{heading}</span>}
      {text && <span class="body">{text}</span>}
      {conditions.map((condition, index) => (
        <span key={index} class="condition">
          {condition}
        </span>
      ))}
    </button>
  );
}
