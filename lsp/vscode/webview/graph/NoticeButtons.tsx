import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { type Notice, NOTICES } from "./notices";

interface Props {
  /** For each step. */
  notices: (Notice | undefined)[];
  goTo: (step: number) => void;
}

/** Counts each kind of notice. A click goes on to the next step that has it. */
export function NoticeButtons({ notices, goTo }: Props): VNode {
  const lastVisited = useRef(-1);
  const buttons = Object.entries(NOTICES).map(([notice, noun]) => {
    const steps = notices.flatMap((other, step) => (other === notice ? [step] : []));
    const [first] = steps;
    if (first === undefined) return null;
    return (
      <button
        key={notice}
        class={notice}
        title="Go to the next one"
        onClick={(): void => {
          lastVisited.current = steps.find((step) => step > lastVisited.current) ?? first;
          goTo(lastVisited.current);
        }}
      >
        {steps.length} {steps.length === 1 ? noun : `${noun}s`}
      </button>
    );
  });
  return <div class="notices">{buttons}</div>;
}
