import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Request, View } from "../src/preview/messages";
import { Graph } from "./graph/Graph";
import { Player } from "./player/Player";
import { Tabs } from "./Tabs";

interface Props {
  view: View;
  send: (request: Request) => void;
}

const ARRANGEMENTS = ["Both", "Graph", "Player"] as const;

export function Page({ view: { preview, follow, problem }, send }: Props): VNode {
  const [arrangement, setArrangement] = useState<(typeof ARRANGEMENTS)[number]>("Both");
  return (
    <>
      {preview && (
        <header class="bar">
          <h1 title={preview.title}>{preview.title}</h1>
          <Tabs names={ARRANGEMENTS} selected={arrangement} onSelect={setArrangement} />
        </header>
      )}
      {problem !== null && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {preview ? (
        <main data-arrangement={arrangement}>
          <Graph
            preview={preview}
            follow={follow}
            onPick={(line): void => {
              send({ type: "reveal", line });
            }}
          />
          <Player
            preview={preview}
            act={(action): void => {
              send({ type: "play", action });
            }}
          />
        </main>
      ) : (
        <p class="hint">Put the cursor in a conversation, or in a mission that offers one.</p>
      )}
    </>
  );
}
