import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { PlayAction, Preview } from "../../src/protocol";
import { Tabs } from "../Tabs";
import { Conditions } from "./Conditions";
import { Transcript } from "./Transcript";

export interface PlayProps {
  preview: Preview;
  act: (action: PlayAction) => void;
}

const PAGES = ["Read", "Conditions"] as const;

export function Player({ preview, act }: PlayProps): VNode {
  const [page, setPage] = useState<(typeof PAGES)[number]>("Read");
  return (
    <section class="player" aria-label="Player">
      <div class="bar">
        <button
          disabled={!preview.canGoBack}
          title="Take back the last answer"
          onClick={(): void => {
            act({ action: "back" });
          }}
        >
          Back
        </button>
        <button
          title="Begin again"
          onClick={(): void => {
            act({ action: "restart" });
          }}
        >
          Restart
        </button>
        <span class="note" title={`Pilot: ${preview.pilot}`}>
          {preview.covered.length} of {preview.steps.length} steps seen
        </span>
        <Tabs names={PAGES} selected={page} onSelect={setPage} />
      </div>
      {page === "Read" ? (
        <Transcript preview={preview} act={act} />
      ) : (
        <Conditions preview={preview} act={act} />
      )}
    </section>
  );
}
