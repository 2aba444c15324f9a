import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Entry } from "../../src/protocol";
import type { PlayProps } from "./Player";

export function Transcript({ preview, act }: PlayProps): VNode {
  const { transcript, answers, outcome, title } = preview;
  const scroller = useRef<HTMLDivElement>(null);

  // Reading goes on from the last answer. Rewording a paragraph leaves the scroll alone.
  useLayoutEffect(() => {
    const lastAnswer = [
      ...(scroller.current?.querySelectorAll<HTMLElement>(".answer") ?? []),
    ].pop();
    scroller.current?.scrollTo({ top: lastAnswer?.offsetTop ?? 0 });
  }, [title, transcript.filter(({ kind }) => kind === "answer").length]);

  return (
    <>
      <div class="transcript" role="log" ref={scroller}>
        {transcript.map(paragraph)}
      </div>
      <div class="answers">
        {answers.map(({ text, isActive }, answer) => (
          <button
            key={answer}
            disabled={!isActive}
            onClick={(): void => {
              act({ action: "choose", answer });
            }}
          >
            {answer + 1}. {text.trim()}
          </button>
        ))}
        {outcome !== null && (
          <p class="outcome" role="status">
            {outcome}
          </p>
        )}
      </div>
    </>
  );
}

function paragraph({ kind, text, image }: Entry, index: number): VNode {
  return (
    <p key={index} class={kind}>
      {image === null ? text.trim() : <img src={image} alt={text} title={text} />}
    </p>
  );
}
